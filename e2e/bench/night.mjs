import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { claude } from '../agents/claude.mjs';
import { codex } from '../agents/codex.mjs';
import { directNight } from '../support/scripted-night.mjs';
import { idleNode, memoryRow, ratioRow, timed, timeMam, withScratch } from './measure.mjs';

const count = 30;
const check = 'test -f README.md';

/** One task by hand: build, check in a clean checkout, review, and land after a second check if main has moved. */
const script = `set -e
job=j-$(printf %08d $1); own=$PWD.work/$1; locked="flock $PWD/.git/landing"
$locked git worktree add -q -b task$1 $own main
(cd $own && claude -p "Job $job:\nBuild: Task $1" --allowedTools Bash </dev/null && git add -A && git commit -qm "Task $1")
$locked git worktree add -q --detach $own-check task$1
(cd $own-check && ${check} && codex exec "Job $job:\nReview: Task $1" </dev/null)
$locked sh -ec "git -C $own-check rebase -q main; (cd $own-check; ${check}); git merge -q --ff-only \\$(git -C $own-check rev-parse HEAD)
  git worktree remove --force $own; git worktree remove --force $own-check; git branch -qD task$1"`;

const timeNight = (work) =>
  withScratch([claude, codex], async (scratch) => {
    directNight(scratch, {
      build: ({ id }) => `touch ${id}`,
      end: ({ isReview }) => `SLOW-5 END-${isReview ? 'pass' : 'done'}`,
    });
    const ms = await timed(() => work(scratch));
    const { stdout } = await scratch.run('git', ['rev-list', '--count', 'main']);
    if (Number(stdout) !== count + 1) throw new Error(`main has ${stdout} commits.`);
    return ms;
  });

/** Pages that several processes share count once. */
function megabytesOf(pid) {
  try {
    return Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))[1]) / 1024;
  } catch {
    // It has just ended.
    return 0;
  }
}

export async function night() {
  if (process.platform !== 'linux') return [];
  const byHand = await timeNight((scratch) => {
    scratch.write('task.sh', script);
    return scratch.run('sh', ['-c', `seq ${count} | xargs -n 1 -P 3 sh ${scratch.dir}/task.sh`]);
  });
  const peaks = { background: 0, all: 0 };
  const byMam = await timeNight(async (scratch) => {
    scratch.write('TODO.md', Array.from({ length: count }, (_, index) => `- [ ] Task ${index}\n`).join(''));
    const flags = ['--builder', 'claude', '--reviewer', 'codex', '--check', check, '--merge', '--wait'];
    const running = timeMam(scratch, 'run', `${scratch.dir}/TODO.md`, ...flags);
    while (!(await Promise.race([running, sleep(1000)]))) {
      const own = (await scratch.processes()).filter(({ command }) =>
        /^\S+ .{0,99}dist\/(mam|monitor|sandbox)\.js|mam-watchdog/.test(command),
      );
      const total = (some) => some.reduce((sum, { pid }) => sum + megabytesOf(pid), 0);
      peaks.all = Math.max(peaks.all, total(own));
      peaks.background = Math.max(peaks.background, total(own.filter(({ command }) => !command.includes(' run '))));
    }
  });
  const memory = memoryRow("mam's own processes during that, at their peak", peaks.all, idleNode(), 4);
  return [
    ratioRow(
      '`run --wait`: 30 tasks on claude and codex, 3 at a time, 5 s for each step',
      byMam,
      ['a shell script with the agents headless', byHand],
      1.3,
    ),
    {
      ...memory,
      measured: `${memory.measured}; ${Math.round(peaks.background)} MB without the waiting command`,
    },
  ];
}
