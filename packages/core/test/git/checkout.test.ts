import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import which from 'which';
import { openLoops, outcomesOf } from '../fake/loops.js';
import { outcomeOf } from '../fake/team.js';

// The user's checkout is safe.

const failing = (main, ...args) => expect(() => main.git(...args)).toThrow();

/** Each begins something in the main checkout, and gives the arguments that end it. */
const operations = {
  'a rebase': (main) => [
    main.git('-c', 'sequence.editor=sed -i s/^pick/edit/', 'rebase', '-i', 'HEAD^'),
    ['rebase', '--abort'],
  ],
  'a merge': (main) => [failing(main, 'merge', 'side'), ['merge', '--abort']],
  'a cherry-pick': (main) => [failing(main, 'cherry-pick', 'side'), ['cherry-pick', '--abort']],
  'a bisect': (main) => [main.git('bisect', 'start', 'HEAD', 'HEAD~2'), ['bisect', 'reset']],
  '`git am`': (main) => [failing(main, 'am', main.git('format-patch', '-1', 'side', '-o', '..')), ['am', '--abort']],
  'index.lock': (main) => [main.write({ '.git/index.lock': '' }), ['-c', 'alias.free=!rm .git/index.lock', 'free']],
  'main.lock': (main) => [
    main.write({ '.git/refs/heads/main.lock': '' }),
    ['-c', 'alias.free=!rm .git/refs/heads/main.lock', 'free'],
  ],
};

function withHistory({ main }) {
  main.git('switch', '-c', 'side');
  main.commit({ 'other.txt': 'side' });
  main.git('switch', 'main');
  for (const text of ['1', '2']) main.commit({ 'other.txt': text });
}

test.for(Object.keys(operations))('a loop waits and merge refuses during %s, and both then land', async (name) => {
  const { team, mam, main, inWorktree, build, judge, start } = await openLoops({}, withHistory);
  (await inWorktree('b')).commit({ 'of-b.txt': 'x' });
  const id = await start();
  await build({ 'code.txt': 'new' });
  const before = main.git('rev-parse', 'main');
  const [, end] = operations[name](main);
  await judge('x', 'pass');
  expect(await mam.loops.show(id)).toMatchObject({
    state: 'running',
    cause: 'checkout',
    reason: expect.stringContaining(name),
  });
  expect([await outcomeOf(mam.merge('b')), main.git('rev-parse', 'main'), main.read('code.txt')]).toEqual([
    'refused',
    before,
    'start\n',
  ]);
  await team.clock.sleep(11 * 60_000);
  await team.monitor(1);
  expect((await mam.show('a')).attention.detail).toContain(name);
  main.git(...end);
  await team.monitor(3);
  await mam.merge('b');
  expect([
    await outcomesOf(mam, id),
    main.read('code.txt'),
    main.read('of-b.txt'),
    main.git('status', '--short'),
  ]).toEqual([['merged'], 'new', 'x', '']);
});

test('loops land in the order in which they passed', async () => {
  const { team, main, inWorktree, build, judge, start } = await openLoops();
  await inWorktree('b');
  team.agent('b').isSlow = true;
  const ids = [await start(), await start({ builder: 'b', reviewers: ['y'] })];
  await build({ 'a.txt': '' });
  await build({ 'b.txt': '' }, 'b');
  main.write({ '.git/MERGE_HEAD': main.git('rev-parse', 'HEAD') });
  await judge('y', 'pass');
  await judge('x', 'pass');
  rmSync(join(main.path, '.git/MERGE_HEAD'));
  await team.monitor(4);
  expect(main.git('log', '-2', '--format=%(trailers:key=Loop,valueonly)').split(/\s+/)).toEqual(ids);
});

test("the user's settings and staged work do not change what a landing is", async () => {
  const { mam, main, build, judge, start } = await openLoops();
  const settings = {
    'branch.main.mergeOptions': '--squash',
    'merge.ff': 'false',
    'diff.noprefix': 'true',
    'status.showUntrackedFiles': 'no',
    'core.ignoreStat': 'true',
    'color.ui': 'always',
    'core.abbrev': '4',
  };
  const id = await start();
  main.write({ 'staged.txt': 'mine' });
  main.git('add', 'staged.txt');
  for (const setting of Object.entries(settings)) main.git('config', ...setting);
  await build({ 'code.txt': 'new', 'new.txt': 'x' });
  await judge('x', 'pass');
  expect([(await mam.loops.show(id)).commit, main.git('status', '--porcelain'), main.read('new.txt')]).toEqual([
    main.git('rev-parse', 'main'),
    'A  staged.txt',
    'x',
  ]);
});

/** Puts a script in the place of git. It runs `$GIT` for the real one. */
function wrapGit(team, script) {
  const path = join(team.dir, 'bin', 'git');
  rmSync(path);
  writeFileSync(path, `#!/bin/sh\nGIT=${which.sync('git')} DIR=${team.dir}\n${script}\nexec $GIT "$@"\n`, {
    mode: 0o755,
  });
}

test('a switch of branch in the middle of a landing moves no other branch, and leaves no file behind', async () => {
  const { team, mam, main, build, judge, start } = await openLoops();
  const id = await start();
  await build({ 'code.txt': 'new' });
  wrapGit(
    team,
    `case "$*" in *--dry-run*) [ -f $DIR/done ] || { : > $DIR/done; (unset GIT_INDEX_FILE; $GIT switch -q -c other); };; esac`,
  );
  await judge('x', 'pass');
  await team.monitor(3);
  expect([
    await outcomesOf(mam, id),
    main.git('show', 'main:code.txt'),
    main.git('status', '--short', '--branch'),
    main.read('code.txt'),
  ]).toEqual([['merged'], 'new', '## other', 'start\n']);
});

test.for(['before', 'after'])(
  'a loop lands once though every git call is killed at its first try, %s its work',
  async (when) => {
    const { team, mam, main, a, build, judge, start } = await openLoops();
    const id = await start({ check: 'grep new code.txt' });
    main.commit({ 'moved.txt': 'on' });
    // A call is known by its words, and the temporary names and ids in them change.
    wrapGit(
      team,
      `[ -n "$GIT_OPTIONAL_LOCKS" ] || exec $GIT "$@"
    call=$(echo "$PWD $*" | sed 's/ -c [^ ]*//g; s/[0-9a-f]\\{40\\}//g')
    grep -sqxF "$call" $DIR/killed || { echo "$call" >> $DIR/killed; ${when === 'after' ? '$GIT "$@" >/dev/null;' : ''} kill -9 $$; }`,
    );
    await build({ 'code.txt': 'new' });
    await team.monitor(5);
    await judge('x', 'pass');
    await team.monitor(20);
    expect([await mam.loops.show(id), main.git('rev-list', '--count', 'main'), main.read('code.txt')]).toMatchObject([
      { state: 'passed', round: 1 },
      '3',
      'new',
    ]);
    expect([main.git('status', '--short'), a.git('status', '--short'), main.has('.git/index.lock')]).toEqual([
      '',
      '',
      false,
    ]);
    expect(readFileSync(join(team.dir, 'killed'), 'utf8').split('\n').length).toBeGreaterThan(30);
  },
);

test('git that keeps failing calls a person with what it said', async () => {
  const { team, mam, build, start } = await openLoops();
  const id = await start();
  wrapGit(team, `case "$*" in *'worktree list'*) echo 'fatal: broken' >&2; exit 128;; esac`);
  await build({ 'code.txt': 'new' });
  expect(await mam.loops.show(id)).toMatchObject({
    state: 'needs-person',
    cause: 'git',
    reason: expect.stringContaining('fatal: broken'),
  });
});
