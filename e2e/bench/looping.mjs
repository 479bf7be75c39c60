import { randomBytes } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parrot } from '../../examples/mam-adapter-parrot/subject.js';
import { median, memoryRow, node, ratioRow, soon, timed, withScratch } from './measure.mjs';

const rounds = 9;

/** Starts a loop whose agents the benchmark answers for. */
async function startLoop(scratch, flags = []) {
  const { cwd } = await scratch.mam('create', 'builder', '--agent', 'parrot', '--worktree', 'work', '--timeout', '600');
  await scratch.mam('create', 'reviewer', '--agent', 'parrot');
  // A turn that ends without a report would stop the loop, so each turn outlasts the report.
  const members = ['--builder', 'builder', '--reviewer', 'reviewer', ...flags];
  await scratch.mam('loop', 'start', 'Task SLOW-2', ...members, '--check', 'true', '--rounds', `${rounds + 1}`);
  const promptWith = (text) => scratch.model.requests.find(({ newest }) => newest.includes(text))?.newest;

  /** From the start of the report's command until the next job has reached the model. */
  async function handOn(name, job, next, ...flags) {
    await soon(() => promptWith(job));
    await sleep(1000);
    const report = [
      'job',
      'report',
      /j-\w{8}/.exec(promptWith(job))[0],
      'Done',
      '--as',
      name,
      '--generation',
      '1',
      ...flags,
    ];
    return timed(() => Promise.all([node(scratch, scratch.executable, ...report), soon(() => promptWith(next))]));
  }
  return { cwd, handOn };
}

const timeChecks = (count, flags) =>
  withScratch([parrot], async (scratch) => {
    for (let file = 0; file < count; file++)
      scratch.write(`repo/src/${file % 200}/${file}.txt`, `${file}\n`.repeat(100));
    await scratch.run('git', ['add', '--all']);
    await scratch.run('git', ['-c', 'gc.auto=0', 'commit', '--quiet', '--message', 'Files']);
    const fresh = await timed(() => scratch.run('git', ['worktree', 'add', '--detach', join(scratch.dir, 'fresh')]));
    const { cwd, handOn } = await startLoop(scratch, flags);
    const toReview = [];
    for (let round = 1; round <= rounds; round++) {
      writeFileSync(join(cwd, 'src', 'new.txt'), `${round}`);
      toReview.push(await handOn('builder', round === 1 ? 'Build: ' : `Round ${round}: `, `Review, round ${round}: `));
      await handOn('reviewer', `Review, round ${round}: `, `Round ${round + 1}: `, '--verdict', 'fail');
    }
    const steps = await scratch.mam('events');
    const timesOf = (start) => steps.flatMap(({ detail, at }) => (detail?.startsWith(start) ? Date.parse(at) : []));
    const began = timesOf('the check runs');
    const checks = timesOf('the check passed').map((at, index) => at - began[index]);
    return { count, fresh, first: checks[0], later: median(checks.slice(1)), toReview: median(toReview) };
  });

function checkoutRows({ count, fresh, first, later, toReview }) {
  const baseline = ['a new worktree', fresh];
  return [
    ratioRow(`What the clean checkout adds to a check, ${count.toLocaleString('en')} files`, later, baseline, 0.5),
    ratioRow('The first time, when it is made', first, baseline, 1.5),
    ratioRow("From the builder's report to the review", toReview, baseline, 2),
  ];
}

/** The monitor's peak memory in kB, once it has sent back a folder with a stray file of this size. */
const peakWithStray = (megabytes) =>
  withScratch([parrot], async (scratch) => {
    const { cwd, handOn } = await startLoop(scratch);
    writeFileSync(join(cwd, 'stray.bin'), randomBytes(megabytes * 2 ** 20));
    await handOn('builder', 'Build: ', 'stray.bin is a new file');
    const { pid } = (await scratch.processes()).find(({ command }) => command.includes('monitor.js'));
    return Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]);
  });

export async function looping() {
  const [few, many] = [await timeChecks(5000, ['--no-sandbox']), await timeChecks(50_000, ['--no-sandbox'])];
  const confined = await timeChecks(5000, []);
  const rows = [
    ...[few, many].flatMap(checkoutRows),
    ratioRow('A check in the sandbox, 5,000 files', confined.later, ['outside it', few.later], 4),
  ];
  const [small, large] = [await peakWithStray(20), await peakWithStray(200)];
  const work = "The monitor's peak memory with a stray file of 200 MB";
  return [...rows, memoryRow(work, large / 1024, ['one of 20 MB', small / 1024])];
}
