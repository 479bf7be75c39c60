// The main job, narrated: two sessions of each agent learn a word, are stopped and resumed, and recall only their own.
// `--mam FILE` runs it with another installation, `--agent NAME` with only that agent, and `--herdr FILE` on that herdr.
import { symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { Scratch } from '@multi-agent-mux/testkit';
import { join as quoteAll } from 'shlex';
import { claude } from './agents/claude.mjs';
import { codex } from './agents/codex.mjs';

const { values } = parseArgs({
  options: { mam: { type: 'string' }, agent: { type: 'string' }, herdr: { type: 'string' } },
});
const agents = [claude, codex].filter(({ name }) => name === (values.agent ?? name));
const team = [
  { name: 'planner', agent: 'claude', word: 'WORD-apple' },
  { name: 'builder', agent: 'claude', word: 'WORD-river' },
  { name: 'reviewer', agent: 'codex', word: 'WORD-comet' },
  { name: 'tester', agent: 'codex', word: 'WORD-maple' },
].filter(({ agent }) => agents.some(({ name }) => name === agent));

const scratch = await Scratch.create(agents, { executable: values.mam });
const host = values.herdr ? 'herdr' : 'tmux';
if (values.herdr) symlinkSync(resolve(values.herdr), join(scratch.dir, 'bin', 'herdr'));
for (const signal of ['SIGINT', 'SIGTERM'])
  process.once(signal, () => scratch.dispose().finally(() => process.exit(130)));

async function mam(args, { isQuiet = false } = {}) {
  console.log(`  $ mam ${quoteAll(args)}`);
  const { status, stdout, stderr } = await scratch.run(process.execPath, [scratch.executable, ...args]);
  if (status !== 0) throw new Error(`mam exited ${status}:\n${stderr}`);
  if (!isQuiet) console.log(stdout.replace(/^/gm, '    '));
  return stdout;
}

try {
  console.log(`Real agents in real ${host}, in a scratch repository with a scratch home.`);
  console.log('The model is a script on this machine: it answers with every WORD it was sent.\n');
  console.log('1. Start the team, all at once and in one checkout.');
  await Promise.all(
    team.map(({ name, agent }) =>
      mam(['create', name, '--agent', agent, ...(values.herdr ? ['--host', host] : [])], { isQuiet: true }),
    ),
  );
  await mam(['list']);

  console.log('\n2. Teach each one a word.');
  for (const { name, word } of team) await mam(['send', name, `Remember ${word}`, '--wait']);

  console.log('\n3. Stop them all, and resume them in the opposite order.');
  await mam(['stop', '--all'], { isQuiet: true });
  await mam(['resume', ...team.map(({ name }) => name).reverse()]);

  console.log('\n4. Ask each one what it knows.');
  for (const { name, word } of team) {
    const reply = await mam(['send', name, 'Which words do you know?', '--wait']);
    if (reply !== `I know ${word}`) throw new Error(`${name} should know only ${word}.`);
  }
  await mam(['stop', '--all'], { isQuiet: true });
} finally {
  await scratch.dispose();
}

console.log('\nEach session recalled its own word and no other. The scratch files are gone.');
console.log('To use mam with your own agents, install it as the README says, or link this build into your PATH:\n');
console.log(`  mkdir -p ~/.local/bin && ln -sf ${quoteAll([scratch.executable])} ~/.local/bin/mam`);
