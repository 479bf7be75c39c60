// Runs the parts of the soak that are named on the command line, or all, one after another.
import { execa } from 'execa';

const seed = Number(process.env.SEED ?? Date.now() % 2 ** 30);
const long = (args, env) => ({ args, env: { SOAK: '1', ...env } });
const conformance = (...agents) => long(agents.map((agent) => `conformance/${agent}.`));

const parts = {
  tagged: { args: ['--project', 'e2e', '--tagsFilter', 'soak'] },
  'conformance-1': conformance('claude', 'codex', 'grok', 'cline', 'agy'),
  'conformance-2': conformance('copilot', 'gemini', 'hermes', 'opencode', 'pi'),
  models: long(['core/test/model', 'core/test/git/random', 'faults/model', 'parrot/conformance']),
  faults: long(['every-step', 'merging', 'real-reset', 'contention', 'surroundings'].map((name) => `faults/${name}`)),
};
// Each has 12,500 steps, in 25 nights with a seed each.
for (const index of Array(8).keys())
  parts[`nights-${index + 1}`] = long(['core/test/git/night'], { SEED: `${seed + 25 * index}` });

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts);
if (!chosen.every((name) => Object.hasOwn(parts, name))) {
  console.error(`The parts are: ${Object.keys(parts).join(', ')}.`);
  process.exit(2);
}
const results = [];
for (const name of chosen) {
  const { args, env } = parts[name];
  const options = { env: { SEED: `${seed}`, ...env }, preferLocal: true, stdio: 'inherit', reject: false };
  const { failed, durationMs } = await execa('vitest', ['run', '--reporter', 'verbose', ...args], options);
  results.push(`${name} has ${failed ? 'failed' : 'passed'} in ${Math.round(durationMs / 1000)} s, with SEED=${seed}.`);
  if (failed) process.exitCode = 1;
}
console.log(results.join('\n'));
