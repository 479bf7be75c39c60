// The main jobs, narrated: sessions keep their own conversations through a reboot, and a loop takes a task to a merge.
// `--mam FILE` runs it with another installation, `--agent NAME` with only that agent, and `--herdr FILE` on that herdr.
import { symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { Scratch } from '@multi-agent-mux/testkit';
import { join as quoteAll } from 'shlex';
import { claude } from './agents/claude.mjs';
import { codex } from './agents/codex.mjs';
import { task, writeProject } from './support/scripted-team.mjs';

const { values } = parseArgs({
  options: { mam: { type: 'string' }, agent: { type: 'string' }, herdr: { type: 'string' } },
});
const agents = [claude, codex].filter(({ name }) => name === (values.agent ?? name));
const words = { builder: 'WORD-apple', reviewer: 'WORD-river', tester: 'WORD-comet' };

const scratch = await Scratch.create(agents, { executable: values.mam });
const host = values.herdr ? 'herdr' : 'tmux';
if (values.herdr) symlinkSync(resolve(values.herdr), join(scratch.dir, 'bin', 'herdr'));
for (const signal of ['SIGINT', 'SIGTERM'])
  process.once(signal, () => scratch.dispose().finally(() => process.exit(130)));

async function mam(args, { isQuiet = false } = {}) {
  console.log(`  $ mam ${quoteAll(args)}`);
  const { status, stdout, stderr } = await scratch.run(process.execPath, [scratch.executable, ...args]);
  if (status !== 0) throw new Error(`mam exited ${status}:\n${stderr}`);
  if (!isQuiet) console.log([args[0] === 'loop' && stderr, stdout].filter(Boolean).join('\n').replace(/^/gm, '    '));
  return stdout;
}

try {
  console.log(`Real agents in real ${host}, in a scratch repository with a scratch home.`);
  console.log(
    'The model is a script on this machine: it answers with every WORD it was sent, and has the agents run scripts.\n',
  );
  console.log('1. Start the team of mam.yaml: a builder in a worktree, and two reviewers of one agent in one folder.');
  await writeProject(scratch, agents[0], { reviewer: agents.at(-1), tester: agents.at(-1) }, host);
  await mam(['up']);

  console.log('\n2. Teach each one a word.');
  for (const [name, word] of Object.entries(words)) await mam(['send', name, `Remember ${word}`, '--wait']);

  console.log('\n3. Kill every process, as a power cut would, and bring the team back.');
  await scratch.powerCut();
  await mam(['up']);

  console.log('\n4. Ask each one what it knows.');
  for (const [name, word] of Object.entries(words)) {
    const reply = await mam(['send', name, 'Which words do you know?', '--wait']);
    if (reply !== `I know ${word}`) throw new Error(`${name} should know only ${word}.`);
  }

  console.log('\n5. Take a task to a merge. The first try fails the tests, and the second a review.');
  await mam(['loop', 'start', task, '--wait']);
  const [{ id, tree }] = await scratch.mam('loop', 'list');
  await mam(['loop', 'show', id]);
  if ((await scratch.run('git', ['rev-parse', 'main^{tree}'])).stdout !== tree)
    throw new Error('main should have the reviewed tree.');
  await mam(['down'], { isQuiet: true });
} finally {
  await scratch.dispose();
}

console.log(
  '\nEach session recalled its own word and no other, and main has the tree that was reviewed. The scratch files are gone.',
);
console.log('To use mam with your own agents, install it as the README says, or link this build into your PATH:\n');
console.log(`  mkdir -p ~/.local/bin && ln -sf ${quoteAll([scratch.executable])} ~/.local/bin/mam`);
