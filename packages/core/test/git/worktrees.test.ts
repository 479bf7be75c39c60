import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { openRepository } from '../fake/repository.js';
import { outcomeOf } from '../fake/team.js';

const removing = { yes: true, removeWorktree: true };

test('a new worktree gets its submodules, the included files that git ignores, and then its setup, once', async () => {
  const { team, mam, main, checkout, inWorktree } = await openRepository();
  mkdirSync(join(team.dir, 'library'));
  const library = checkout(join(team.dir, 'library'));
  library.git('init');
  library.commit({ 'lib.txt': 'shared' });
  main.git('submodule', 'add', library.path, 'lib');
  main.commit({ '.worktreeinclude': '\ufeff.env\r\nnotes.txt\r\n' });
  main.write({ '.env': 'KEY=1', 'app/.env': 'KEY=2', 'notes.txt': 'not ignored', 'built/out': 'not included' });
  const setup = 'test -f .env && test -f lib/lib.txt && echo "$MAM_SESSION_NAME $MAM_MAIN_CHECKOUT" >> .env';
  const a = await inWorktree('a', { setup });
  await mam.create('b', { agent: 'fake', worktree: 'a', setup });
  expect([a.read('.env'), a.read('app/.env')]).toEqual([`KEY=1a ${main.path}\n`, 'KEY=2']);
  expect(['notes.txt', 'built'].filter((file) => existsSync(join(a.path, file)))).toEqual([]);

  checkout(join(a.path, 'lib')).commit({ 'lib.txt': 'only here' });
  a.git('commit', '-am', 'Use it');
  expect(await outcomeOf(mam.merge('a'))).toBe('refused');
  expect((await mam.purge(['a', 'b'], removing))[1].residuals).toMatchObject([
    { reason: expect.stringContaining('submodule lib') },
  ]);
});

test.for([
  ['touch junk; echo no such package; exit 3', 'failed', /exited with status 3.*no such package/s],
  ['sleep 600', 'timeout', /was ended after 0.3 s/],
])('a setup that goes wrong is undone: %s', async ([setup, code, message]) => {
  const { mam, main, at, inWorktree } = await openRepository();
  await expect(inWorktree('a', { setup, timeout: 0.3 })).rejects.toMatchObject({
    code,
    message: expect.stringMatching(message),
  });
  expect([existsSync(at('a').path), main.git('branch'), await mam.list()]).toEqual([false, '* main', []]);
});

test('a session can neither give a command nor get one run by editing mam.yaml', async () => {
  const { team, mam, main, at } = await openRepository();
  const file = (setup, check) =>
    main.write({
      'mam.yaml': `sessions:\n  boss: { agent: fake, lead: true }\n  a: { agent: fake, worktree: a, setup: ${setup} }\nloop: { builder: a, reviewers: boss, check: ${check} }`,
    });
  file('echo ours > .env', 'exit 0');
  await mam.up({ names: ['boss'] });
  file('echo theirs > .env', 'exit 1');
  const boss = team.as('boss');
  await boss.up({ names: ['a'], apply: true });
  await mam.up({ names: ['a'], apply: true, keepCommands: true });
  expect([at('a').read('.env'), (await mam.show('a')).setup]).toEqual(['ours\n', 'echo ours > .env']);
  for (const attempt of [
    boss.create('b', { agent: 'fake', worktree: 'b', setup: 'true' }),
    boss.set('a', { setup: '' }),
    boss.up({ yes: true }),
    boss.loops.start('Task', { sandbox: false }),
    boss.loops.start('Task', { check: '' }),
  ])
    expect(await outcomeOf(attempt)).toBe('not-permitted');
  const { id } = await mam.loops.start('Task');
  expect(team.context.registry.loops.get(id).policy.check).toBe('exit 0');
});

test('diff shows committed, uncommitted and untracked work against the base, and stores nothing', async () => {
  const { mam, main, inWorktree } = await openRepository();
  const a = await inWorktree('a');
  a.commit({ 'one.txt': '1\n' });
  a.write({ 'code.txt': 'begun\n', '새 파일.txt': 'new\n', '.env': 'ignored' });
  main.commit({ 'other.txt': 'not its change' });
  const before = [a.git('status', '--short'), a.git('count-objects')];
  expect(await mam.diff('a')).toMatchObject({
    base: 'main',
    files: [{ path: 'code.txt', added: 1, removed: 1 }, { path: 'one.txt' }, { path: '새 파일.txt' }],
    patch: expect.stringContaining('-start\n+begun\n'),
  });
  expect([a.git('status', '--short'), a.git('count-objects')]).toEqual(before);
});

test.for([false, true])(
  "merge keeps someone's other changes, and leaves the worktree ready for the next task (squash: %s)",
  async (squash) => {
    const { team, mam, main, inWorktree } = await openRepository();
    const a = await inWorktree('a');
    a.commit({ 'one.txt': '1' });
    a.commit({ 'two.txt': '2' });
    main.commit({ 'other.txt': 'moved on' });
    main.write({ 'code.txt': 'mine' });
    expect(await outcomeOf(team.as('a').merge('a'))).toBe('not-permitted');
    const { commit } = await mam.merge('a', { squash });
    expect([
      main.git('rev-parse', 'HEAD'),
      a.git('rev-parse', 'HEAD'),
      main.read('code.txt'),
      main.read('two.txt'),
      a.read('other.txt'),
    ]).toEqual([commit, commit, 'mine', '2', 'moved on']);
    expect(main.git('rev-list', '--count', 'HEAD')).toBe(squash ? '3' : '5');
    expect(await mam.merge('a', { squash })).toMatchObject({ merged: false, commit });
  },
);

test.for([
  ['uncommitted work', ({ a }) => a.write({ 'new.txt': 'x' })],
  ['a conflict', ({ main }) => main.commit({ 'code.txt': 'theirs' })],
  ['a change in the way in the main checkout', ({ main }) => main.write({ 'code.txt': 'theirs' })],
  [
    'an ignored file in the way',
    ({ main, a }) => [
      main.write({ '.env': 'secret' }),
      a.write({ '.env': 'x' }),
      a.git('add', '-f', '.env'),
      a.git('commit', '-m', 'x'),
    ],
  ],
])('merge refuses %s, and changes nothing', async ([, arrange]) => {
  const { mam, main, inWorktree } = await openRepository();
  const a = await inWorktree('a');
  a.commit({ 'code.txt': 'ours' });
  arrange({ main, a });
  const state = () =>
    [main, a].map((it) => [it.git('rev-parse', 'HEAD'), it.git('status', '--short'), it.read('code.txt')]);
  const before = state();
  expect([await outcomeOf(mam.merge('a')), state()]).toEqual(['refused', before]);
});

test('a branch is merged into its recorded base, also once the main checkout has left that', async () => {
  const { mam, main, inWorktree } = await openRepository();
  (await inWorktree('a')).commit({ 'one.txt': '1' });
  main.git('switch', '-c', 'other');
  const { commit } = await mam.merge('a');
  expect([main.git('rev-parse', 'main'), existsSync(join(main.path, 'one.txt'))]).toEqual([commit, false]);
});

const squashed = ({ main, a }) => [
  a.commit({ 'code.txt': 'one' }),
  a.commit({ 'code.txt': 'two' }),
  main.git('merge', '--squash', 'a'),
  main.git('commit', '-m', 'Squashed'),
];

test.for([
  ['nothing', true, () => {}],
  ['work that was squashed into the base', true, squashed],
  [
    'squashed work that the base has changed again',
    true,
    (it) => [squashed(it), it.main.commit({ 'code.txt': 'three' })],
  ],
  ['no commit, but an untracked file', false, ({ a }) => a.write({ 'new.txt': 'x' })],
  ['a commit after the squash', false, (it) => [squashed(it), it.a.commit({ 'more.txt': 'x' })]],
  ['a commit on no branch', false, ({ a }) => [a.git('switch', '--detach'), a.commit({ 'more.txt': 'x' })]],
  ['an ignored repository', false, ({ a }) => a.git('init', 'built/tool')],
  [
    'an edit that git is told to overlook',
    false,
    ({ a }) => [a.git('update-index', '--assume-unchanged', 'code.txt'), a.write({ 'code.txt': 'x' })],
  ],
  ['another session', false, ({ mam }) => mam.create('b', { agent: 'fake', worktree: 'a' })],
])('a purge with a worktree that holds %s removes it: %s', async ([, goes, arrange]) => {
  const { mam, main, inWorktree } = await openRepository();
  const a = await inWorktree('a');
  await arrange({ mam, main, a });
  const [planned] = await mam.purge(['a'], { ...removing, dryRun: true });
  expect([planned.removed.includes(a.path), existsSync(a.path)]).toEqual([goes, true]);
  const [{ residuals }] = await mam.purge(['a'], removing);
  expect([existsSync(a.path), main.git('branch', '--list', 'a') !== '', residuals.length > 0]).toEqual([
    !goes,
    !goes,
    !goes,
  ]);
});

test("a branch and a worktree that are the user's stay, and purging all also takes what a move has left", async () => {
  const { mam, main, at, inWorktree } = await openRepository();
  main.git('branch', 'theirs');
  main.git('worktree', 'add', '-b', 'own', `${main.path}.own`);
  for (const name of ['theirs', 'own', 'a']) await inWorktree(name);
  const { conversation } = await mam.show('a');
  expect(await mam.set('a', { worktree: 'b' })).toMatchObject({ cwd: at('a').path, restartPending: true });
  expect(await mam.restart(['a'])).toMatchObject([{ cwd: at('b').path, branch: 'b', conversation }]);
  await mam.stop(['a']);
  expect(await mam.set('a', { cwd: '.' })).toMatchObject({ cwd: main.path, worktree: null });
  await mam.purge('all', { ...removing, includeStopped: true });
  expect([
    main.git('branch', '--format=%(refname:short)'),
    main.git('worktree', 'list').split('\n').length,
    await mam.list(),
  ]).toEqual(['main\nown\ntheirs', 2, []]);
});

test('init writes the commands so that they read back, and merges nothing that has no tests', async () => {
  const { mam, main } = await openRepository();
  const steps = ['npm run lint -- --rule "a: b" #1', 'npm run build', 'npm publish'].map((run) => ({ run }));
  main.write({
    'package.json': '{}',
    '.github/workflows/ci.yml': JSON.stringify({ on: 'push', jobs: { ci: { steps } } }),
  });
  const { text, leftOut } = await mam.init();
  expect(parse(text).loop).toMatchObject({ check: 'npm run lint -- --rule "a: b" && npm run build', merge: false });
  expect(leftOut).toEqual([{ command: 'npm publish', source: 'ci.yml, ci', reason: 'it may deploy or publish' }]);
  expect(text).toContain('#   npm publish');
});
