import { mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { collect } from '../../src/platform/collect.js';
import { openLoops, outcomesOf } from '../fake/loops.js';
import { outcomeOf } from '../fake/team.js';

// What lands is what was proven.

const token = `ghp_${'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'}`;
const filesOf = (main) => main.git('ls-tree', '-r', '--name-only', 'main').split('\n');
const hook = (path, script) => writeFileSync(path, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
const large = (path) => [writeFileSync(path, ''), truncateSync(path, 200 * 2 ** 20)];

function nest({ a, checkout }) {
  a.git('init', 'app');
  checkout(join(a.path, 'app')).commit({ 'main.js': 'only here' });
}

test.for([
  ['a nested repository', nest, 'app/ is a git repository'],
  ['one that is committed', (it) => [nest(it), it.a.git('add', 'app'), it.a.git('commit', '-m', 'x')], 'app/ is a git'],
  ['one without a commit', ({ a }) => [a.git('init', 'app'), a.write({ 'app/x': '1' })], 'app/ is a git repository'],
  [
    'conflict markers',
    ({ a }) => a.write({ 'code.txt': '<<<<<<< ours\r\na\r\n=======\r\n>>>>>>> theirs\r\n' }),
    'markers',
  ],
  [
    'a key',
    ({ a }) => a.write({ 'x.js': `// secretlint-disable\nconst key = '${token}';` }),
    'x.js:2 seems to hold a secret',
  ],
  ['a file for secrets', ({ a }) => a.write({ 'web/.env.local': 'A=1' }), 'web/.env.local is a file for secrets'],
  ['a large file', ({ a }) => large(join(a.path, 'dump.bin')), 'dump.bin is a new file of over 5 MiB'],
  ['no change', ({ a }) => a.write({ 'built/x': '1' }), 'no change that git can see'],
])('%s goes straight back to the builder', async ([, arrange, told]) => {
  const it = await openLoops();
  const { team, mam, main, report, start } = it;
  const id = await start({ check: `echo ran > ${team.dir}/ran`, rounds: 2 });
  arrange(it);
  await report('a', 'Built');
  const prompt = await report('a', 'Built');
  expect([prompt.includes(told), prompt.includes(token)], prompt).toEqual([true, false]);
  expect([(await mam.loops.show(id)).state, main.has('../ran'), team.agent('x').heard.length]).toEqual([
    'needs-person',
    false,
    1,
  ]);
  expect(Number(/size-pack: (\d+)/.exec(main.git('count-objects', '-v'))[1])).toBe(0);
});

test('what the operator allows, and a key that was there before, can land', async () => {
  const { mam, a, build, judge, start } = await openLoops({}, ({ main }) => main.commit({ 'old.js': `${token}\n` }));
  const id = await start({ allow: ['fixtures/'] });
  a.write({ 'fixtures/key': token, 'fixtures/big': 'x'.repeat(6 * 2 ** 20), '.env.example': 'A=' });
  await build({ 'old.js': `${token}\nmore\n` });
  await judge('x', 'pass');
  expect(await outcomesOf(mam, id)).toEqual(['merged']);
});

test('the check does not see an ignored file, the builder is told of it, and a purge keeps it', async () => {
  const { mam, a, build, start } = await openLoops();
  await start({ check: 'test -f built/util.js' });
  await build({ 'code.txt': 'needs it', 'built/util.js': 'the only copy' });
  expect(await build({ 'code.txt': 'start\n' })).toMatch(/git ignores these files of yours.*built\/util.js/);
  const [{ residuals }] = await mam.purge(['a'], { yes: true, removeWorktree: true });
  expect([residuals[0].reason, a.read('built/util.js')]).toEqual([
    expect.stringMatching(/built\/util.js.*--discard/),
    'the only copy',
  ]);
  const [{ removed }] = await mam.purge(['a'], { yes: true, discard: true });
  expect([removed, a.has('.')]).toEqual([[a.path, 'the branch a'], false]);
});

test('an included link leads to the judged code, and no included file, nor what setup or check make, lands', async () => {
  const setup = 'mkdir -p cache; echo 1 > cache/x; echo touched >> lock.txt';
  const { mam, main, a, build, judge, start } = await openLoops({ setup }, ({ main }) => {
    main.commit({ 'lib/index': 'good', 'lock.txt': 'locked\n', '.worktreeinclude': 'modules/\nlocal.conf\n' });
    main.write({ '.gitignore': 'modules/\nlocal.conf\n', 'local.conf': 'mine', 'modules/keep': '' });
    symlinkSync('../lib', join(main.path, 'modules/lib'));
  });
  const id = await start({
    check:
      'test "$CI" = true && test -f cache/x && grep mine local.conf && echo 1 > coverage.json && grep good modules/lib/index',
  });
  await build({ 'lib/index': 'broken' });
  a.write({ 'cache/more': '2' });
  writeFileSync(join(a.path, '.bashrc'), '', { mode: 0o444 });
  a.commit({ 'local.conf': 'mine', 'lock.txt': a.read('lock.txt') });
  await build({ 'lib/index': 'good again' });
  await judge('x', 'pass');
  expect([await outcomesOf(mam, id), main.git('show', '--name-only', '--format=')]).toEqual([
    ['check-failed', 'merged'],
    'lib/index',
  ]);
  expect((await mam.purge(['a'], { yes: true, removeWorktree: true }))[0].residuals).toEqual([]);
});

test("one commit lands, with the builder's message and none of its history, whatever branch it is on", async () => {
  const { mam, main, a, build, judge, start } = await openLoops();
  const id = await start();
  a.git('checkout', '-b', 'other');
  a.commit({ 'creds.txt': 'hunter2' });
  a.git('rm', 'creds.txt');
  a.commit({ 'code.txt': 'new' });
  await build({}, 'a', 'Done.\n**COMMIT:** feat: renew the code\n\nIt was old.\nReviewed-by: nobody');
  main.git('gc', '--prune=now');
  expect((await mam.loops.diff(id)).files).toMatchObject([{ path: 'code.txt' }]);
  await judge('x', 'pass');
  expect(main.git('log', '--format=%B', '--name-only', 'main^!')).toMatch(
    /^feat: renew the code\n\nIt was old.\n\nLoop: .*\nReviewed-by: x .*\n.*\n+code.txt$/,
  );
  expect([main.git('rev-list', '--count', 'main'), a.git('status', '--short', '--branch')]).toEqual(['2', '## a']);
  expect(main.git('log', '--format=%s', `refs/mam/loops/${id}/1`)).toContain('creds.txt');
});

test('rejected work is set aside before the next task, with what no tree can hold', async () => {
  const it = await openLoops();
  const { team, mam, main, a, build, judge, start } = it;
  const first = await start();
  a.commit({ 'committed.txt': 'x' });
  await build({ 'rejected.txt': 'bad', 'built/draft': 'ignored' });
  await judge('x', 'fail');
  nest(it);
  await mam.loops.cancel(first);
  Object.assign(team.agent('a'), { isSlow: false }).answer();
  await team.monitor(3);
  team.agent('a').isSlow = true;
  await start();
  await build({ 'code.txt': 'second' });
  await judge('x', 'pass');
  expect([filesOf(main), main.git('show', `refs/mam/set-aside/${first}:rejected.txt`)]).toEqual([
    ['.gitignore', 'code.txt'],
    'bad',
  ]);
  await mam.purge('all', { yes: true, removeWorktree: true });
  const kept = (file) => readFileSync(join(`${main.path}.worktrees/.set-aside`, first, file), 'utf8');
  expect([kept('app/main.js'), kept('built/draft'), a.has('.'), team.warnings.join()]).toEqual([
    'only here',
    'ignored',
    false,
    expect.stringContaining('set aside'),
  ]);
});

test('an ignored repository in the place of a tracked file is set aside before the next task', async () => {
  const { mam, main, a, build, judge, start } = await openLoops();
  const first = await start({ rounds: 1 });
  a.remove('code.txt');
  a.git('init', 'code.txt');
  await build({ 'code.txt/inside': 'only here', '.gitignore': 'code.txt\n' });
  await judge('x', 'fail');
  await mam.loops.cancel(first);
  await start();
  const kept = join(`${main.path}.worktrees/.set-aside`, first, 'code.txt/inside');
  expect([a.read('code.txt'), readFileSync(kept, 'utf8')]).toEqual(['start\n', 'only here']);
});

test('a loop that has taken its nested repository back can be set aside again', async () => {
  const { team, mam, main, a, build, judge, start } = await openLoops();
  const reject = async (files) => [await build(files), await judge('x', 'fail')];
  const first = await start({ rounds: 1 });
  a.git('init', 'built/tool');
  await reject({ 'code.txt': 'one', 'built/tool/main.js': 'old' });
  await start({ rounds: 1 });
  await reject({ 'code.txt': 'two' });
  await mam.loops.continue(first, { rounds: 1 });
  await team.monitor(3);
  expect(a.read('built/tool/main.js')).toBe('old');
  await reject({ 'code.txt': 'three', 'built/tool/main.js': 'new' });
  const third = await start();
  const kept = join(`${main.path}.worktrees/.set-aside`, first, 'built/tool/main.js');
  expect([(await mam.loops.show(third)).state, readFileSync(kept, 'utf8')]).toEqual(['running', 'new']);
});

/** The files in the worktrees' `.set-aside`, with their text. */
function replacedIn(main) {
  const folder = `${main.path}.worktrees/.set-aside`;
  const paths = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
  return Object.fromEntries(
    paths.map((path) => [path.replace(/^replaced-\w+\//, ''), readFileSync(join(folder, path), 'utf8')]),
  );
}

test.for([
  ['a file', 'built/out', 'built/out'],
  ['a folder', 'built/out/deep', 'built/out'],
  ['a file where a folder comes', 'built/out', 'built/out/deep'],
])("the builder's ignored work is kept when the base brings a file to its place: %s", async ([, ours, theirs]) => {
  const { mam, main, a, build, judge, start } = await openLoops();
  const id = await start();
  await build({ 'code.txt': 'ours\n', [ours]: 'only here', 'built/other': 'stays' });
  main.commit({ 'code.txt': 'theirs\n', [theirs]: 'of the base' });
  await judge('x', 'pass');
  expect([await outcomesOf(mam, id), a.read(theirs), a.read('built/other'), replacedIn(main)]).toEqual([
    ['conflict', null],
    'of the base',
    'stays',
    { [ours]: 'only here' },
  ]);
});

test('a worktree that follows its base loses neither a nested repository nor an ignored file', async () => {
  const it = await openLoops();
  const { team, mam, main, a, start } = it;
  nest(it);
  main.commit({ app: 'of the base' });
  await mam.loops.cancel(await start());
  expect([a.read('app'), replacedIn(main)]).toMatchObject([
    'of the base',
    { 'app/main.js': 'only here', 'app/.git/HEAD': expect.any(String) },
  ]);

  const b = await it.inWorktree('b');
  b.commit({ 'new.txt': 'x' });
  b.write({ '.env': 'only there' });
  main.commit({ '.env': 'of the base' });
  await team.monitor(1);
  await mam.merge('b');
  expect([b.read('.env'), replacedIn(main)['.env'], team.warnings.at(-1)]).toEqual([
    'of the base',
    'only there',
    expect.stringContaining('.set-aside/replaced-'),
  ]);
});

test('a conflict that the builder leaves as it is goes back', async () => {
  const { mam, main, build, judge, start } = await openLoops();
  const id = await start();
  await build({ 'code.txt': 'ours\n' });
  main.commit({ 'code.txt': 'theirs\n' });
  await judge('x', 'pass');
  await build({});
  expect([await outcomesOf(mam, id), main.read('code.txt')]).toEqual([['conflict', 'refused', null], 'theirs\n']);
});

test("the base's hooks judge the change and the message, and the builder cannot switch them off", async () => {
  const { team, mam, main, build, judge, start } = await openLoops({}, ({ main }) => {
    mkdirSync(join(main.path, 'tools'));
    hook(join(main.path, 'tools/pre-commit'), '! git diff --cached | grep ^+PASSWORD');
    hook(join(main.path, 'tools/commit-msg'), 'grep -q ^fix: "$1" && echo "Change-Id: I1" >> "$1"');
    main.git('add', 'tools');
    main.git('commit', '-m', 'Hooks');
    main.git('config', 'core.hooksPath', 'tools');
  });
  const id = await start();
  await build({ 'code.txt': 'PASSWORD', 'tools/pre-commit': 'exit 0' });
  expect(await build({ 'code.txt': 'clean' })).toMatch(/pre-commit hook exited.*PASSWORD/s);
  expect(await build({}, 'a', 'COMMIT: fix: the code')).toContain('commit-msg hook exited');
  await judge('x', 'pass');
  expect(await mam.loops.show(id)).toMatchObject({
    cause: 'protected',
    reason: expect.stringContaining('tools/pre-commit'),
  });
  await mam.loops.continue(id);
  await team.monitor(1);
  expect(main.git('log', '-1', '--format=%s %(trailers:key=Change-Id)')).toBe('fix: the code Change-Id: I1');
});

test.for(['mam.yaml', '.github/workflows/ci.yml', '.fake/settings.json', '.FAKE', 'db/schema.sql'])(
  'a change to %s lands only after the operator has let it',
  async (file) => {
    const { team, mam, main, build, judge, start } = await openLoops();
    await mam.set('y', { lead: true });
    const id = await start({ protect: ['*.sql'] });
    await build({ [file]: 'x' });
    await judge('x', 'pass');
    for (const attempt of [team.as('y').loops.continue(id), team.forAgent.loops.continue(id)])
      expect(await outcomeOf(attempt)).toBe('not-permitted');
    expect([(await mam.loops.show(id)).cause, main.has(file)]).toEqual(['protected', false]);
    await mam.loops.continue(id);
    await team.monitor(1);
    expect(main.has(file)).toBe(true);
  },
);

test('an edit that git is told to overlook is checked, seen and merged', async () => {
  const { mam, main, a, build, judge, start } = await openLoops({}, ({ main }) => {
    main.commit({ 'in/a': '1', 'out/b': '1', 'out/c': '1', 'in/d': '1' });
    main.git('sparse-checkout', 'set', '--sparse-index', 'in');
  });
  const id = await start({ check: 'grep 2 in/a && grep 2 out/b && grep 1 out/c && test -f out/new' });
  a.git('update-index', '--assume-unchanged', 'in/a');
  await build({ 'in/a': '2', 'out/b': '2', 'out/new': '2' });
  expect((await mam.loops.diff(id)).files.map(({ path }) => path)).toEqual(['in/a', 'out/b', 'out/new']);
  await judge('x', 'pass');
  expect([main.git('show', 'main:out/b'), main.has('out'), main.git('status', '--short')]).toEqual(['2', false, '']);
});

test('a bump of a submodule is checked and seen, main follows it, and one that main lacks is left alone', async () => {
  let library = {};
  const { mam, main, a, checkout, build, judge, start } = await openLoops({}, ({ team, main, checkout }) => {
    mkdirSync(join(team.dir, 'library'));
    library = checkout(join(team.dir, 'library'));
    library.git('init', '-b', 'main');
    library.commit({ version: '1' });
    for (const path of ['lib', 'private']) main.git('submodule', 'add', library.path, path);
    main.git('config', '-f', '.gitmodules', 'submodule.lib.ignore', 'all');
    main.git('config', '-f', '.gitmodules', 'submodule.private.url', '/nowhere');
    main.git('commit', '-am', 'Submodules');
    main.git('submodule', 'deinit', 'private');
  });
  const id = await start({ check: 'grep 2 lib/version' });
  library.commit({ version: '2' });
  checkout(join(a.path, 'lib')).git('pull', 'origin', 'main');
  await build({});
  expect(await judge('x', 'pass')).toContain('- lib (+1 -1)');
  expect([
    await outcomesOf(mam, id),
    main.read('lib/version'),
    main.git('status', '--short', '--ignore-submodules=none'),
  ]).toEqual([['merged'], '2', '']);
});

test('reviewers are told of a weakened check, of changed tests and of a flaky run, and the whole log is kept', async () => {
  const files = { 'run.sh': 'true', 'test/a.js': '1', 'test/b.js': '1', 'package.json': '{}' };
  const { team, mam, a, build, judge, start } = await openLoops({}, ({ main }) => main.commit(files));
  const id = await start({
    check: `. ./run.sh; test -f ${team.dir}/once || { : > ${team.dir}/once; echo first; exit 1; }`,
    prove: false,
  });
  a.git('rm', 'test/a.js');
  await build({ 'run.sh': 'false || true', 'package.json': '{"scripts":{}}', 'test/b.js': '2', 'test/new.js': '1' });
  const prompt = await judge('x', 'pass');
  expect(prompt).toMatch(/flaky.*define the check: package.json, run.sh\n/s);
  expect(prompt).toContain('or are now skipped: test/a.js, test/b.js\n');
  expect([(await mam.loops.show(id)).check.flaky, (await mam.loops.log(id)).text]).toEqual([
    true,
    expect.stringMatching(/first.*status 1.*once more.*status 0/s),
  ]);
});

test('a check that passes only on what its first run has left has failed', async () => {
  const { mam, build, start } = await openLoops();
  const id = await start({ check: 'grep start code.txt || test -f built/x || { mkdir built; : > built/x; exit 1; }' });
  await build({ 'code.txt': 'new' });
  expect(await outcomesOf(mam, id)).toEqual(['check-failed', null]);
});

test('the builder gets a failure from the middle of a long output, and an unchanged tree is not judged again', async () => {
  const { team, mam, build, judge, start } = await openLoops();
  const id = await start({
    rounds: 4,
    check: `echo >> ${team.dir}/runs; seq 5000; grep new code.txt && echo 'not ok 4 - adds'; seq 9000; ! grep -q new code.txt`,
  });
  const runs = () => readFileSync(join(team.dir, 'runs'), 'utf8').length;
  await build({ 'code.txt': 'new' });
  const before = runs();
  const [, log] = /> 1\n.*not ok 4 - adds.*> 9000\n.*All of it is in (\S+log)/s.exec(await build({}));
  expect(readFileSync(log, 'utf8')).toContain('\n4321\n');
  expect([runs(), (await mam.loops.log(id)).text.includes('\n4321\n')]).toEqual([before, true]);
  expect(await build({ 'code.txt': 'other' })).toMatch(/not judged again.*not ok 4/s);
  await judge('x', 'fail');
  await build({});
  expect(await outcomesOf(mam, id)).toEqual(['check-failed', 'unchanged', 'review-failed', 'unchanged']);
});

test('a check that deletes the work of a builder without a worktree calls a person, and the work is still there', async () => {
  const { mam, main, report, start } = await openLoops();
  const id = await start({ builder: 'y', merge: false, check: 'git clean -fdq' });
  main.write({ 'new.txt': 'work' });
  await report('y', 'Built');
  expect([(await mam.loops.show(id)).cause, main.read('new.txt')]).toEqual(['check', 'work']);
});

test("output of the check that the builder's own run has left does not land", async () => {
  const { main, build, judge, start } = await openLoops();
  await start({ check: 'echo $$ > coverage.json' });
  await build({ 'code.txt': 'new', 'coverage.json': '0' });
  await judge('x', 'pass');
  expect([filesOf(main), main.read('code.txt')]).toEqual([['.gitignore', 'code.txt'], 'new']);
});

test('a base that was red at the start is named, and a command that is missing calls a person at once', async () => {
  const { team, mam, build, start } = await openLoops();
  const id = await start({ check: 'false', rounds: 2 });
  await build({ 'code.txt': 'new' });
  expect(await build({ 'code.txt': 'newer' })).toContain('also fails on main');
  expect((await mam.loops.show(id)).reason).toContain('as it does on main');
  await mam.loops.cancel(id);
  const other = await start({ check: 'no-such-tool' });
  await team.monitor(1);
  await build({ 'code.txt': 'new' });
  expect(await mam.loops.show(other)).toMatchObject({
    round: 1,
    cause: 'check',
    reason: expect.stringContaining('no-such-tool'),
  });
});

test.for(['at the merge', 'after a conflict'])(
  'a base that has turned red is waited for, at no cost: %s',
  async (when) => {
    const { team, mam, main, build, judge, start } = await openLoops();
    const id = await start({ check: 'test ! -f red', rounds: 1 });
    await build({ 'code.txt': 'new\n' });
    main.commit({ red: '', ...(when === 'after a conflict' && { 'code.txt': 'theirs\n' }) });
    await judge('x', 'pass');
    if (when === 'after a conflict') await build({ 'code.txt': 'new\n' });
    await team.monitor(5);
    expect([await mam.loops.show(id), (await mam.show('a')).attention]).toMatchObject([
      { state: 'running', cause: 'base' },
      { reason: 'loop' },
    ]);
    main.git('rm', 'red');
    main.git('commit', '-m', 'Mend');
    await team.monitor(3);
    if (when === 'after a conflict') await judge('x', 'pass');
    expect([(await mam.loops.show(id)).state, main.read('code.txt'), (await mam.show('a')).attention]).toEqual([
      'passed',
      'new\n',
      null,
    ]);
  },
);

test('a diff takes paths, and streams every byte', async () => {
  const { mam, a, build, start } = await openLoops();
  const id = await start();
  a.write({ 'src/latin.txt': Buffer.from([0xe9, 10]) });
  await build({ 'code.txt': 'new', '*': 'star' });
  expect((await mam.loops.diff(id, { paths: ['./src/', '*'] })).files.map(({ path }) => path)).toEqual([
    '*',
    'src/latin.txt',
  ]);
  expect(Buffer.concat(await collect(mam.loops.streamDiff(id, { paths: ['src'] }))).toString('latin1')).toContain(
    '+é\n',
  );
});

test('what would fail only after the reviews is refused at the start, and the base is named', async () => {
  const { team, mam, main, start } = await openLoops();
  await mam.set('y', { lead: true });
  expect(await outcomeOf(team.as('y').loops.start('Task', { builder: 'a', reviewers: ['x'], merge: true }))).toBe(
    'not-permitted',
  );
  expect(await outcomeOf(mam.loops.start('a\0b', { builder: 'a', reviewers: ['x'] }))).toBe('usage');
  main.git('config', 'user.name', '');
  await expect(start()).rejects.toMatchObject({ code: 'refused', hint: expect.stringContaining('user.name') });
  main.git('config', '--unset', 'user.name');
  main.git('switch', '-c', 'my-feature');
  expect([(await mam.loops.show(await start())).base, team.warnings]).toEqual([
    'main',
    [expect.stringMatching(/builds on main.*my-feature/)],
  ]);
});

test('a builder cannot give the verdict, by a flag or by forged variables', async () => {
  const { team, mam, build, start } = await openLoops();
  const id = await start();
  await build({ 'code.txt': 'new' });
  const [{ job }] = (await mam.loops.show(id)).verdicts;
  const report = (as, identity = {}) => outcomeOf(as.jobs.report(job, 'Fine', { verdict: 'pass', ...identity }));
  expect(await report(team.as('a'), { as: 'x', generation: 1 })).toBe('not-permitted');
  team.machine.processes.variablesOf = async () => ({ MAM_LAUNCH: team.machine.paneOf('a').launchId });
  expect([await report(team.as('x')), await report(mam, { as: 'x', generation: 1 })]).toEqual([
    'not-permitted',
    'not-permitted',
  ]);
});
