import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { openWorkspace } from '@multi-agent-mux/core';
import { parrot } from '../../examples/mam-adapter-parrot/subject.js';
import { openRegistry } from '../support/sqlite.mjs';
import { inTurns, median, memoryRow, ratioRow, soon, timeMam, withScratch } from './measure.mjs';

const flags = ['--builder', 'parrot', '--no-review', '--no-sandbox', '--parallel', '1'];
const monitorOf = async (scratch) =>
  (await scratch.processes()).find(({ command }) => command.includes('monitor.js')).pid;

/** Copies the row of the one real loop. */
function addLoops(scratch, count, state) {
  const database = openRegistry(scratch);
  database
    .prepare(`WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${count})
      INSERT INTO loops (id, text, policy, position, state, step, maxRounds, rounds, createdAt, endedAt, hasBegun)
      SELECT printf('l-%s%07x', @mark, i), hex(zeroblob(1000)), policy, i, @state, step, maxRounds, '[]', createdAt, @endedAt, 0 FROM n, loops WHERE seq = 1`)
    .run({ state, mark: state === 'queued' ? 'a' : 'b', endedAt: state === 'queued' ? null : Date.now() });
  database.close();
}

/** The milliseconds of CPU that a process's own threads have used. */
const cpuOf = (pid) =>
  readdirSync(`/proc/${pid}/task`).reduce(
    (sum, task) => sum + Number.parseInt(readFileSync(`/proc/${pid}/task/${task}/schedstat`, 'utf8'), 10) / 1e6,
    0,
  );

const amongMany = () =>
  withScratch([parrot], (empty) =>
    withScratch([parrot], async (full) => {
      for (const scratch of [empty, full]) {
        await scratch.mam('loop', 'start', 'SLOW-3000', ...flags);
        await soon(() => scratch.model.requests.length > 0);
      }
      addLoops(full, 10_000, 'cancelled');
      addLoops(full, 1000, 'queued');
      await sleep(10_000);
      const pids = await Promise.all([empty, full].map(monitorOf));
      const before = pids.map(cpuOf);
      await sleep(30_000);
      const [idle, busy] = pids.map((pid, index) => cpuOf(pid) - before[index]);
      const start = (scratch) => () => timeMam(scratch, 'loop', 'start', 'Task', ...flags);
      const starts = await inTurns(11, { empty: start(empty), full: start(full) });
      return [
        ratioRow('30 s of ticks among 10,000 ended and 1,000 queued loops, in CPU', busy, ['none', idle], 1.5),
        ratioRow('`loop start` among them', starts.full, ['none', starts.empty], 1.5),
      ];
    }),
  );

const overManyLoops = () =>
  withScratch([parrot], async (scratch) => {
    const mam = await openWorkspace({ cwd: scratch.repo, env: scratch.env, executable: scratch.executable });
    const ids = [];
    for (let number = 0; number < 500; number++) {
      const instructions = { build: `END-done RUN{{touch file${number}}}` };
      ids.push(
        (
          await mam.loops.start(`Task ${number}`, {
            builder: 'parrot',
            reviewers: [],
            sandbox: false,
            merge: true,
            instructions,
          })
        ).id,
      );
    }
    const pid = await monitorOf(scratch);
    const samples = [];
    for (const id of ids.slice(0, -3)) {
      const { error } = await mam.loops.wait(id);
      if (error) throw new Error(error.message);
      samples.push(Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]));
    }
    await mam.wait();
    await mam.jobs.prune({ olderThan: 0 });
    mam.close();
    const state = join(scratch.repo, '.mam');
    const left = [
      ...readdirSync(state, { recursive: true }).filter((path) => /l-\w{8}|(session|worktree)-\w{12}/.test(path)),
      ...ids.flatMap((id) => scratch.filesHolding(id, state)),
    ];
    const [early, late] = [samples.slice(100, 200), samples.slice(-100)].map(median);
    return [
      memoryRow("The supervisor's memory in the last 100 of 500 loops", late / 1024, ['the second 100', early / 1024]),
      {
        work: 'Files in `.mam/` that name one of those loops, once pruned',
        measured: `${left.length}`,
        baseline: '',
        result: '',
        target: '0',
        holds: left.length === 0,
      },
    ];
  });

export const queueing = async () =>
  process.platform === 'linux' ? [...(await amongMany()), ...(await overManyLoops())] : [];
