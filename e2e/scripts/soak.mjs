// Runs the parts of the soak that are named on the command line, or all, one after another.
import { execa } from 'execa';

const seed = Number(process.env.SEED ?? Date.now() % 2 ** 30);
const part = (args, env) => ({ args, env: { SOAK: '1', SEED: `${seed}`, ...env } });

const tagged = (shard) => part(['--project=e2e', '--project=git', '--tagsFilter=soak && !fifty', `--shard=${shard}`]);
const conformance = (...agents) => part(agents.map((agent) => `conformance/${agent}.`));

const parts = {
  'tagged-1': tagged('1/3'),
  'tagged-2': tagged('2/3'),
  'tagged-3': tagged('3/3'),
  fifty: part(['/run.test', '--project=e2e', '--tagsFilter=fifty']),
  'conformance-1': conformance('claude', 'codex', 'grok', 'agy'),
  'conformance-2': conformance('cline', 'copilot', 'pi'),
  'conformance-3': conformance('gemini', 'hermes', 'opencode'),
  models: part(['core/test/model', 'core/test/git/random', 'parrot/conformance']),
  faults: part(['merging', 'real-reset', 'contention', 'surroundings'].map((name) => `faults/${name}`)),
};
// The seed also says where a stride begins, so one part kills at the odd steps and the other at the even ones.
for (const index of [0, 1])
  parts[`kills-${index + 1}`] = part(['faults/every-step', 'faults/model'], {
    SEED: `${2 * seed + index}`,
    STRIDE: '2',
  });
// Each has 10,000 steps, in 20 nights with a seed each.
for (const index of Array(10).keys())
  parts[`nights-${index + 1}`] = part(['core/test/git/night'], { SEED: `${seed + 20 * index}` });

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts);
if (!chosen.every((name) => Object.hasOwn(parts, name))) {
  console.error(`The parts are: ${Object.keys(parts).join(', ')}.`);
  process.exit(2);
}
const results = [];
for (const name of chosen) {
  const { args, env } = parts[name];
  const options = { env, preferLocal: true, stdio: 'inherit', reject: false };
  const { failed, durationMs } = await execa('vitest', ['run', '--reporter', 'verbose', ...args], options);
  results.push(`${name} has ${failed ? 'failed' : 'passed'} in ${Math.round(durationMs / 1000)} s, with SEED=${seed}.`);
  if (failed) process.exitCode = 1;
}
console.log(results.join('\n'));
