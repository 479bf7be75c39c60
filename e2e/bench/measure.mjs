import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { Scratch } from '@multi-agent-mux/testkit';

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

export async function timed(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** Medians of several measures. They take turns, so that a slow spell of the machine hits them alike. */
export async function inTurns(rounds, measures) {
  const samples = Object.fromEntries(Object.keys(measures).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const [name, measure] of Object.entries(measures)) samples[name].push(await measure(round));
  }
  return Object.fromEntries(Object.entries(samples).map(([name, values]) => [name, median(values)]));
}

/** Runs Node in the scratch repository, with as little around it as possible. */
export async function node(scratch, ...args) {
  const child = spawn(process.execPath, args, { cwd: scratch.repo, env: scratch.env });
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  if (status !== 0) throw new Error(`node ${args.join(' ')} exited ${status}:\n${stdout}${stderr}`);
}

export const timeMam = (scratch, ...args) => timed(() => node(scratch, scratch.executable, ...args));

export async function soon(look) {
  for (const end = performance.now() + 20_000; !(await look()); await sleep(20)) {
    if (performance.now() > end) throw new Error(`Timed out waiting for ${look}`);
  }
}

export async function withScratch(agents, work, options = {}) {
  const scratch = await Scratch.create(agents, options);
  try {
    return await work(scratch);
  } finally {
    await scratch.dispose();
  }
}

const ms = (value) => `${Math.round(value)} ms`;

export function ratioRow(work, measured, [baselineName, baseline], target) {
  const ratio = measured / baseline;
  return {
    work,
    measured: ms(measured),
    baseline: `${ms(baseline)}, ${baselineName}`,
    result: `${ratio.toFixed(2)} ×`,
    target: `${target} ×`,
    holds: ratio <= target,
  };
}

/** A baseline for memory: the resident size of a Node that has loaded nothing. */
export const idleNode = () => [
  'an idle Node',
  Number(execFileSync(process.execPath, ['-p', 'process.memoryUsage.rss()'], { env: {} })) / 2 ** 20,
];

export const memoryRow = (work, measured, [baselineName, baseline], target = 1.1) => ({
  ...ratioRow(work, measured, [baselineName, baseline], target),
  measured: `${Math.round(measured)} MB`,
  baseline: `${Math.round(baseline)} MB, ${baselineName}`,
});
