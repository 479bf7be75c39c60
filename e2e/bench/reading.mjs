import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { parrot } from '../../examples/mam-adapter-parrot/subject.js';
import { openRegistry } from '../support/sqlite.mjs';
import { idleNode, inTurns, memoryRow, node, ratioRow, timed, timeMam, withScratch } from './measure.mjs';

async function runTeam(scratch, size) {
  const sessions = Object.fromEntries(
    Array.from({ length: size }, (_, index) => [`s${index}`, { agent: 'parrot', role: 'Idle' }]),
  );
  scratch.write('repo/mam.yaml', { sessions });
  await scratch.mam('up', '--timeout', '600');
  while ((await scratch.mam('list')).some(({ activity }) => activity !== 'idle')) await sleep(200);
  await sleep(5000);
}

/** Stopped sessions are copies of a real row, since only their number matters. */
function addStopped(scratch, count) {
  const database = openRegistry(scratch);
  database.transaction(() => {
    for (let index = 0; index < count; index++) {
      const values = { name: `stopped${index}`, uuid: randomUUID() };
      for (const sql of [
        'INSERT INTO generations VALUES ($name, 1)',
        `INSERT INTO sessions (name, uuid, agent, settings, status, generation, createdAt, realHome, isolation)
         SELECT $name, $uuid, agent, settings, 'stopped', 1, createdAt, realHome, isolation FROM sessions WHERE name = 's0'`,
        `INSERT INTO conversations VALUES ('parrot', $uuid, $name, 'assigned', 1, 'born', 1, 0)`,
      ]) {
        database.prepare(sql).run(values);
      }
    }
  })();
  database.close();
}

export const reading = () =>
  withScratch([parrot], (small) =>
    withScratch([parrot], async (large) => {
      await runTeam(small, 4);
      await runTeam(large, 100);
      addStopped(large, 900);
      const { bare, version, few, many } = await inTurns(101, {
        bare: () => timed(() => node(small, '-e', '0')),
        version: () => timeMam(small, '--version'),
        few: () => timeMam(small, 'list'),
        many: () => timeMam(large, 'list'),
      });
      return [
        ratioRow('`mam --version`', version, ['`node -e 0`', bare], 2),
        ratioRow('`mam list`, 4 running', few, ['`node -e 0`', bare], 2.5),
        ratioRow('`mam list`, 1,000 rows of which 100 run', many, ['4 running', few], 3),
      ];
    }),
  );

const pidOf = async (scratch, pattern) => (await scratch.processes()).find(({ command }) => pattern.test(command)).pid;

const megabytesOf = (pid) => Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;

/** The share of a core that a process uses over 30 seconds, with the programs that it runs, and then its memory. */
async function idleCostOf(scratch, pattern) {
  const pid = await pidOf(scratch, pattern);
  // Node tidies its heap a few times soon after a burst of work, which is no part of the idle cost.
  await sleep(30_000);
  // In hundredths of a second.
  const ticks = () =>
    readFileSync(`/proc/${pid}/stat`, 'utf8')
      .split(') ')[1]
      .split(' ')
      .slice(11, 15)
      .reduce((sum, field) => sum + Number(field), 0);
  const [before, seconds] = [ticks(), 30];
  await sleep(seconds * 1000);
  const percent = (ticks() - before) / seconds;
  const megabytes = megabytesOf(pid);
  return {
    percent,
    megabytes,
    row: { measured: `${percent.toFixed(2)}% of a core`, baseline: '', result: '' },
  };
}

export const monitor = () =>
  withScratch([parrot], async (scratch) => {
    if (process.platform !== 'linux') return [];
    await runTeam(scratch, 20);
    const alone = await idleCostOf(scratch, /monitor\.js/);
    const terminal = await scratch.openTerminal([process.execPath, scratch.executable, 'watch']);
    await terminal.waitFor('20 idle');
    const watch = await idleCostOf(scratch, /^\S*node .* watch$/);
    return [
      {
        ...alone.row,
        work: 'The monitor, 20 idle sessions',
        target: '1%',
        holds: alone.percent < 1,
      },
      memoryRow('Its memory', alone.megabytes, idleNode(), 2),
      { ...watch.row, work: '`watch`, the same sessions', target: '2%', holds: watch.percent <= 2 },
    ];
  });
