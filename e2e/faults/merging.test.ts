/** @module-tag slow */
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '@multi-agent-mux/testkit';
import { expect, test } from 'vitest';
import { from, gitIn, inRegistry, killMonitor, matching, open, parrot } from '../support/scratch.js';
import { isSoak, killAt, killedAt } from './support.js';

async function commit(scratch, cwd, file) {
  writeFileSync(join(cwd, file), file);
  await gitIn(scratch, cwd, 'add', file);
  await gitIn(scratch, cwd, 'commit', '-m', file);
}

/** The base has each file, the worktree is at the base, and someone's uncommitted change in the main checkout is still there. */
async function expectMerged(scratch, worktree, files) {
  const inBoth = (...args) => Promise.all([scratch.repo, worktree].map((cwd) => gitIn(scratch, cwd, ...args)));
  expect((await gitIn(scratch, scratch.repo, 'ls-files')).split('\n')).toEqual(expect.arrayContaining(files));
  expect([new Set(await inBoth('rev-parse', 'HEAD')).size, await inBoth('status', '--short')]).toEqual([
    1,
    [' M README.md', ''],
  ]);
}

const stateOfMain = async (scratch) => [
  await gitIn(scratch, scratch.repo, 'status', '--short'),
  readdirSync(join(scratch.repo, '.git'), { recursive: true }).filter((name) => /\.lock$|mam-/.test(name)),
];

/** git goes on when mam is killed. */
const gitToEnd = (scratch) => until('git to end', async () => (await matching(scratch, /^\S*git /)).length === 0);

test.for([
  [[], { KILL_GIT: '1' }],
  [['--squash'], {}],
])('merge %s survives SIGKILL at each step (%o)', async ([flags, env]) => {
  const scratch = await open([parrot]);
  const { cwd } = await scratch.mam('create', 'a', '--agent', 'parrot', '--worktree', 'work');
  scratch.write('repo/README.md', 'not committed');
  let lastKill = 0;
  for (let step = 1, wasKilled = true; wasKilled; step += isSoak ? 1 : 5) {
    await commit(scratch, cwd, `ours${step}`);
    await commit(scratch, scratch.repo, `theirs${step}`);
    wasKilled = await killedAt(scratch, step, ['merge', 'a', ...flags], env);
    if (wasKilled) lastKill = step;
    // Any command finishes or undoes the landing, unless the monitor is already at it.
    await scratch.mam('show', 'a');
    await expect
      .poll(() => stateOfMain(scratch), { message: `after a kill at step ${step}`, timeout: 20_000 })
      .toEqual([' M README.md', []]);
    await scratch.mam('merge', 'a', ...flags);
    await expectMerged(scratch, cwd, [`ours${step}`, `theirs${step}`]);
    expect(await gitIn(scratch, cwd, 'log', '--format=%s', `--grep=^ours${step}$`)).toBe(`ours${step}`);
  }
  expect(lastKill).toBeGreaterThan(2);
});

test("a loop's merge survives SIGKILL of the monitor and its git at each step", async () => {
  const scratch = await open([parrot]);
  const [builder, reviewer] = await Promise.all([
    scratch.mam('create', 'a', '--agent', 'parrot', '--worktree', 'work'),
    scratch.mam('create', 'x', '--agent', 'parrot'),
  ]);
  scratch.write('repo/README.md', 'not committed');
  // The agents stay in a turn, so that none falls silent on its job while the test is slow.
  scratch.model.isPaused = true;
  await scratch.mam('send', 'a,x', 'Wait');
  const row = (sql, ...params) => inRegistry(scratch, (database) => database.prepare(sql).get(...params));
  const jobOf = async (name) =>
    (await until('a job', () => row(`SELECT id FROM jobs WHERE target = ? AND isOpen`, name))).id;
  let lastKill = 0;
  for (let step = 1, wasKilled = true; wasKilled; step += isSoak ? 1 : 17) {
    const { id } = await scratch.mam(
      'loop',
      'start',
      `Task ${step}`,
      '--builder',
      'a',
      '--reviewer',
      'x',
      '--check',
      'true',
      '--merge',
    );
    writeFileSync(join(builder.cwd, `ours${step}`), 'x');
    await scratch.attempt(['job', 'report', await jobOf('a'), 'Built'], from(builder));
    const review = await jobOf('x');
    await commit(scratch, scratch.repo, `theirs${step}`);
    await killMonitor(scratch);
    await until('the monitor to end', async () => (await matching(scratch, /monitor\.js/)).length === 0);
    const env = {
      ...from(reviewer).env,
      NODE_OPTIONS: `--import ${killAt}`,
      KILL_IN: 'monitor.js',
      KILL_GIT: '1',
      KILL_AT: `${step}`,
    };
    await scratch.attempt(['job', 'report', review, 'Fine', '--verdict', 'pass'], { env });
    const hasPassed = () => row(`SELECT 1 FROM loops WHERE id = ? AND state <> 'running'`, id);
    await until(
      'the end of the loop or the monitor',
      async () => hasPassed() || (await matching(scratch, /monitor\.js/)).length === 0,
    );
    wasKilled = !hasPassed();
    if (wasKilled) lastKill = step;
    await killMonitor(scratch);
    expect(await scratch.mam('loop', 'wait', id), `after a kill at step ${step}`).toMatchObject({
      rounds: [{ outcome: 'merged', mergeCheck: { passed: true } }],
    });
    await expectMerged(scratch, builder.cwd, [`ours${step}`, `theirs${step}`]);
  }
  expect(lastKill).toBeGreaterThan(8);
});

test.for(['among the files', 'at the ref'])(
  'a landing that dies inside git, %s, is undone and done again',
  async (where) => {
    const scratch = await open([parrot]);
    const { cwd } = await scratch.mam('create', 'a', '--agent', 'parrot', '--worktree', 'work');
    const files = Array.from({ length: 40 }, (_, index) => `src/${index % 4}/file${index}`);
    for (const file of ['README.md', ...files]) scratch.write(`repo.worktrees/work/${file}`, `${file}\n`);
    await gitIn(scratch, cwd, 'add', '--all');
    await gitIn(scratch, cwd, 'commit', '-m', 'Files');
    // git runs this filter for each file that it writes. Its parent is git, and the one above that mam.
    const [armed, filter] = [join(scratch.dir, 'armed'), join(scratch.dir, 'filter.sh')];
    const lastWords = where === 'at the ref' ? 'touch .git/refs/heads/main.lock .git/HEAD.lock' : ': > "$1"';
    scratch.write(
      'filter.sh',
      `rm ${armed} 2>/dev/null && ${lastWords} && kill -9 $(ps -o ppid= -p $PPID) $PPID; exec cat`,
    );
    scratch.write('repo/.git/info/attributes', `${where === 'at the ref' ? 'file7' : 'file22'} filter=cut`);
    await gitIn(scratch, scratch.repo, 'config', 'filter.cut.smudge', `exec sh ${filter} %f`);
    scratch.write('armed', '');
    await killMonitor(scratch);
    const before = await gitIn(scratch, scratch.repo, 'rev-parse', 'main');
    expect((await scratch.run(process.execPath, [scratch.executable, 'merge', 'a'])).status).toBe(undefined);
    expect(await stateOfMain(scratch)).toEqual([
      expect.stringContaining('src/'),
      expect.arrayContaining(['index.lock']),
    ]);

    scratch.write('repo/src/0/file0', 'edited after the crash');
    await scratch.mam('show', 'a');
    expect([await stateOfMain(scratch), await gitIn(scratch, scratch.repo, 'rev-parse', 'main')]).toEqual([
      ['?? src/', []],
      before,
    ]);
    expect(readdirSync(join(scratch.repo, 'src'), { recursive: true })).toEqual(['0', '0/file0']);
    await gitIn(scratch, scratch.repo, 'stash', '--include-untracked');
    await scratch.mam('merge', 'a');
    expect([await stateOfMain(scratch), readFileSync(join(scratch.repo, files[22]), 'utf8')]).toEqual([
      ['', []],
      `${files[22]}\n`,
    ]);
  },
);

test('a setup that is killed at any step is finished by the next create, or undone', async () => {
  const scratch = await open([parrot]);
  scratch.write('repo/.git/info/exclude', '.env\nready\n');
  scratch.write('repo/.env', 'KEY=1');
  scratch.write('repo/.worktreeinclude', '.env');
  const create = ['create', 'a', '--agent', 'parrot', '--worktree', 'work', '--setup', 'sleep 0.3; cp .env ready'];
  const path = `${scratch.repo}.worktrees/work`;
  await scratch.mam('create', 'other', '--agent', 'parrot');
  for (let step = 1; step <= 7; step++) {
    expect(await killedAt(scratch, step, create)).toBe(true);
    await gitToEnd(scratch);
    if (step % 2 === 0) await scratch.attempt(['doctor', '--fix']);
    else {
      await scratch.attempt(create);
      expect(readFileSync(join(path, 'ready'), 'utf8')).toBe('KEY=1');
      await scratch.mam('purge', 'a', '--yes', '--remove-worktree');
    }
    expect([existsSync(path), await gitIn(scratch, scratch.repo, 'branch')], `step ${step}`).toEqual([false, '* main']);
  }
});
