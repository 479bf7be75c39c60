import { parrot } from '../../examples/mam-adapter-parrot/subject.js';
import { addJobs, openRegistry } from '../support/sqlite.mjs';
import { median, withScratch } from './measure.mjs';

const endedJobs = 10_000;

/** Prints the CPU time and the bytes that mam's own process has written. */
const reportCost = `data:text/javascript,import fs from "node:fs";process.on("exit",()=>{
  const {user,system}=process.cpuUsage();
  console.error(JSON.stringify({cpu:(user+system)/1000,bytes:+/wchar: (\\d+)/.exec(fs.readFileSync("/proc/self/io","utf8"))[1]}))})`;

function addEndedJobs(scratch) {
  const database = openRegistry(scratch);
  addJobs(database, endedJobs, { text: 'x'.repeat(2000), result: 'y'.repeat(2000), at: Date.now() });
  database.close();
}

async function costOf(scratch, args, env) {
  const { status, stderr, json } = await scratch.run(
    process.execPath,
    ['--import', reportCost, scratch.executable, '--json', ...args],
    { env },
  );
  if (status !== 0) throw new Error(`mam ${args.join(' ')} exited ${status}:\n${stderr}`);
  return { ...JSON.parse(stderr.split('\n').at(-1)), id: json.id };
}

/** The cost of each of the four commands, once. */
async function oneRound(scratch, round) {
  const asWorker = { MAM_SESSION: 'a', MAM_GENERATION: '1' };
  const add = await costOf(scratch, ['job', 'add', 'Work', '--to', 'a']);
  const costs = {
    'job add': add,
    'job accept': await costOf(scratch, ['job', 'accept', add.id], asWorker),
    'job report': await costOf(scratch, ['job', 'report', add.id, 'Done'], asWorker),
    create: await costOf(scratch, ['create', `s${round}`, '--agent', 'parrot']),
  };
  await scratch.mam('stop', `s${round}`);
  return costs;
}

export const jobs = () =>
  withScratch([parrot], (empty) =>
    withScratch([parrot], async (full) => {
      if (process.platform !== 'linux') return [];
      for (const scratch of [empty, full]) await scratch.mam('create', 'a', '--agent', 'parrot');
      addEndedJobs(full);
      await full.mam('doctor', '--fix');
      const [alone, among] = [[], []];
      for (let round = 0; round < 11; round++) {
        alone.push(await oneRound(empty, round));
        among.push(await oneRound(full, round));
      }
      return Object.keys(alone[0]).map((command) => {
        const [base, cost] = [alone, among].map((rounds) => ({
          bytes: median(rounds.map((costs) => costs[command].bytes)),
          cpu: median(rounds.map((costs) => costs[command].cpu)),
        }));
        const text = ({ bytes, cpu }) => `${Math.round(bytes / 1000)} kB, ${Math.round(cpu)} ms of CPU`;
        const [bytes, cpu] = [cost.bytes / base.bytes, cost.cpu / base.cpu];
        return {
          work: `\`${command}\` among 10,000 ended jobs`,
          measured: text(cost),
          baseline: `${text(base)}, none`,
          result: `${bytes.toFixed(2)} ×, ${cpu.toFixed(2)} ×`,
          target: '2 ×, 1.3 ×',
          holds: bytes <= 2 && cpu <= 1.3,
        };
      });
    }),
  );
