import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { claude } from '../agents/claude.mjs';
import { codex } from '../agents/codex.mjs';
import { directNight } from '../support/scripted-night.mjs';
import { idleNode, memoryRow, ratioRow, timed, timeMam, withScratch } from './measure.mjs';

const busy = 'i=0; while [ $i -lt 4000000 ]; do i=$((i+1)); done';

/** `build` and `review` are the seconds that the model takes. */
const shapes = {
  waiting: {
    count: 18,
    parallel: 6,
    build: 20,
    review: 9,
    check: 'sleep 15',
    target: 0.5,
    what: 'a check that waits for 15 s',
  },
  busy: {
    count: 18,
    parallel: 6,
    build: 20,
    review: 9,
    check: `(${busy}) & (${busy}); wait`,
    target: 1.1,
    what: 'a check that keeps both cores busy',
  },
  short: {
    count: 30,
    parallel: 3,
    build: 5,
    review: 5,
    check: 'test -f README.md',
    target: 1.2,
    what: 'a check that takes no time',
  },
};

/** One task by hand: build, check in a clean checkout, review, and land after a check of what will be on main. */
const scriptFor = (check) => `set -e
job=j-$(printf %08d $1); own=$PWD.work/$1; locked="flock $PWD/.git/landing"; adding="flock $PWD/.git/adding"
$adding git worktree add -q -b task$1 $own main
(cd $own && claude -p "Job $job:\nBuild: Task $1" --allowedTools Bash </dev/null && git add -A && git commit -qm "Task $1")
$adding git worktree add -q --detach $own-check task$1
(cd $own-check && sh ${check} && codex exec "Job $job:\nReview: Task $1" </dev/null)
$locked sh -ec "git -C $own-check rebase -q main; (cd $own-check; sh ${check}); git merge -q --ff-only \\$(git -C $own-check rev-parse HEAD)"
$adding sh -ec "git worktree remove --force $own; git worktree remove --force $own-check; git branch -qD task$1"`;

const timeNight = ({ count, build, review }, work) =>
  withScratch([claude, codex], async (scratch) => {
    directNight(scratch, {
      build: ({ id }) => `touch ${id}`,
      end: ({ isReview }) => (isReview ? `SLOW-${review} END-pass` : `SLOW-${build} END-done`),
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

async function measure(shape, whileRunning = undefined) {
  const { count, parallel, build, review, check, target, what } = shape;
  const byHand = await timeNight(shape, (scratch) => {
    scratch.write('check.sh', check);
    scratch.write('task.sh', scriptFor(`${scratch.dir}/check.sh`));
    return scratch.run('sh', ['-c', `seq ${count} | xargs -n 1 -P ${parallel} sh ${scratch.dir}/task.sh`]);
  });
  const byMam = await timeNight(shape, async (scratch) => {
    scratch.write('TODO.md', Array.from({ length: count }, (_, index) => `- [ ] Task ${index}\n`).join(''));
    const flags = [
      '--builder',
      'claude',
      '--reviewer',
      'codex',
      '--check',
      check,
      '--parallel',
      `${parallel}`,
      '--merge',
      '--wait',
    ];
    const running = timeMam(scratch, 'run', `${scratch.dir}/TODO.md`, ...flags);
    while (!(await Promise.race([running, sleep(3000)]))) await whileRunning?.(scratch);
  });
  const work = `\`run --wait\`: ${count} tasks on claude and codex, ${parallel} at a time, ${build} s to build, ${review} s to review, ${what}`;
  return ratioRow(work, byMam, ['a shell script with the agents headless', byHand], target);
}

const onLinux = (part) => async () => (process.platform === 'linux' ? part() : []);

export const waitingNight = onLinux(async () => [await measure(shapes.waiting)]);

export const busyNight = onLinux(async () => [await measure(shapes.busy)]);

export const night = onLinux(async () => {
  const peaks = { background: 0, all: 0 };
  const row = await measure(shapes.short, async (scratch) => {
    const own = (await scratch.processes()).filter(({ command }) =>
      /^\S+ .{0,99}dist\/(mam|monitor|sandbox)\.js|mam-watchdog/.test(command),
    );
    const total = (some) => some.reduce((sum, { pid }) => sum + megabytesOf(pid), 0);
    peaks.all = Math.max(peaks.all, total(own));
    peaks.background = Math.max(peaks.background, total(own.filter(({ command }) => !command.includes(' run '))));
  });
  const memory = memoryRow("mam's own processes during that, at their peak", peaks.all, idleNode(), 4);
  return [
    row,
    { ...memory, measured: `${memory.measured}; ${Math.round(peaks.background)} MB without the waiting command` },
  ];
});
