// A night in a minute: from a goal to the report on real agents, with a rejected review, a parked task and a power cut.
// `--mam FILE` runs it with another installation, `--agent NAME` with only that agent, and `--herdr FILE` on that herdr.
// With `--stay` it ends by serving the page.
import { readFileSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { Scratch, until } from '@multi-agent-mux/testkit';
import { execa } from 'execa';
import { join as quoteAll } from 'shlex';
import { stringify } from 'yaml';
import { claude } from '../agents/claude.mjs';
import { codex } from '../agents/codex.mjs';
import { directNight, planned } from '../support/scripted-night.mjs';

const { values } = parseArgs({
  options: { mam: { type: 'string' }, agent: { type: 'string' }, herdr: { type: 'string' }, stay: { type: 'boolean' } },
});
const agents = [claude, codex].filter(({ name }) => name === (values.agent ?? name));
const scratch = await Scratch.create(agents, { executable: values.mam });
const host = values.herdr ? 'herdr' : 'tmux';
if (values.herdr) symlinkSync(resolve(values.herdr), join(scratch.dir, 'bin', 'herdr'));
// One Ctrl-C can arrive twice: from the terminal, and from npm.
let disposal;
const dispose = () => (disposal ??= scratch.dispose());
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => dispose().finally(() => process.exit(130)));

const goal = 'Make the greetings personal, and charge for them';

const plan = `# Personal greetings

Greet people by their name, say goodbye as well, and charge for it.

## Done when

- [ ] greet('Ada') and bye('Ada') both name Ada

## Tasks

- [ ] Greet people by name (id: greet)
- [ ] Charge for each greeting
- [ ] Say goodbye too (after: greet)
`;

/** The file that the builder writes for each task, and its text in each round. */
const work = {
  'Greet people by name': [
    'greet.mjs',
    'export const greet = (name) => "Hello, " + name;',
    'export const greet = (name = "stranger") => "Hello, " + name;',
  ],
  'Charge for each greeting': ['price.mjs', 'export const price = 1;'],
  'Say goodbye too': ['bye.mjs', 'export const bye = (name = "stranger") => "Bye, " + name;'],
};

/** It asks until its job has an answer. */
const asks = ({ title, text }) => title.startsWith('Charge') && !text.includes('From the operator');

function ending({ text, title, round, isPlan, isReview }) {
  if (title === goal) return isPlan ? planned(plan) : 'END-pass SAY{{It has no gaps.}}';
  if (title.startsWith('Acceptance')) return 'END-pass SAY{{MET 1: They give "Hello, Ada" and "Bye, Ada".}}';
  if (title.startsWith('Say') && !isReview)
    return 'END-done SAY{{Wrote bye.mjs.\nNOTE: I assumed that English is enough.}}';
  if (asks({ text, title })) return 'END-question SAY{{Which currency should the prices be in?}}';
  if (isReview && work[title][round + 1]) return 'END-fail SAY{{greet.mjs:1 greets "undefined" if there is no name.}}';
  return isReview ? 'END-pass SAY{{Nothing must be fixed.}}' : `END-done SAY{{Wrote ${work[title][0]}.}}`;
}

const show = (text) => console.log(text.trimEnd().replace(/^(?=.)/gm, '    '));

function cat(file) {
  console.log(`  $ cat ${file}`);
  show(readFileSync(join(scratch.repo, file), 'utf8'));
}

async function mam(args, { expected = 0, isQuiet = false } = {}) {
  console.log(`  $ mam ${quoteAll(args)}`);
  const { status, stdout, stderr } = await scratch.run(process.execPath, [scratch.executable, ...args]);
  if (status !== expected) throw new Error(`mam exited ${status}:\n${stderr}`);
  if (!isQuiet) show([stderr, stdout].filter(Boolean).join('\n'));
}

async function writeProject() {
  const sandbox = (await scratch.attempt(['doctor'])).json.find(({ check }) => check === 'sandbox');
  const isConfined = sandbox.status === 'ok';
  if (!isConfined) console.log(`${sandbox.message} ${sandbox.hint}\nSo this tour runs with \`sandbox: false\`.\n`);
  const workers = agents.map(({ name, unattendedArgs }) => [
    name,
    { agent: name, host, ...(!isConfined && { args: unattendedArgs }) },
  ]);
  const team = {
    ...((values.herdr || !isConfined) && { workers: Object.fromEntries(workers) }),
    loop: {
      builder: agents[0].name,
      reviewers: [agents.at(-1).name],
      check: 'node test.mjs',
      merge: true,
      ...(!isConfined && { sandbox: false }),
    },
  };
  scratch.write('repo/greet.mjs', 'export const greet = () => "Hello";\n');
  scratch.write(
    'repo/test.mjs',
    `import { greet } from './greet.mjs';\nif (!greet('Ada').startsWith('Hello')) process.exit(1);\n`,
  );
  scratch.write('repo/mam.yaml', stringify(team));
  cat('mam.yaml');
  await scratch.run('sh', ['-c', 'git add --all && git commit --message "Add the project"']);
}

try {
  console.log(
    `Real agents in real ${host}, in a scratch repository with a scratch home. The model is a script on this machine.\n`,
  );
  directNight(scratch, {
    build: ({ text, title, round }) =>
      !asks({ text, title }) && `echo ${quoteAll([work[title][round] ?? work[title].at(-1)])} > ${work[title][0]}`,
    end: ending,
  });
  console.log('1. The evening: a team, a goal, and a plan for it.');
  await writeProject();

  await mam(['plan', goal]);
  cat('PLAN.md');
  await mam(['run', 'PLAN.md']);

  console.log('\n2. The night: the reviewer turns the first greeting down, and then the power fails.');
  const { id } = await scratch.mam('loop', 'show', 'greet');
  await until('a second round', async () => (await scratch.mam('loop', 'show', id)).round > 1);
  await scratch.powerCut();
  console.log('   Every process has been killed. `mam service` would bring mam back, and so does any command.');
  await mam(['loop', 'wait', id]);
  await mam(['wait'], { expected: 6, isQuiet: true });

  console.log('\n3. The morning: one task has a question.');
  await mam(['report']);
  const { stdout: landed } = await scratch.run('git', ['log', '--format=%s', '--reverse', 'main']);
  if (landed !== ['Start', 'Add the project', 'Greet people by name', 'Say goodbye too'].join('\n'))
    throw new Error(`main has these commits:\n${landed}`);
  if (values.stay) {
    console.log('\n4. The page, where you can answer the question.\n  $ mam web');
    await execa(process.execPath, [scratch.executable, 'web'], {
      cwd: scratch.repo,
      env: scratch.env,
      extendEnv: false,
      stdout: 'inherit',
      reject: false,
    });
  } else {
    console.log('\n4. You answer it. Once it has landed, a reviewer tries the criteria.');
    await mam(['loop', 'continue', 'Charge for each greeting', '--note', 'Use euros']);
    await mam(['wait'], { isQuiet: true });
    await mam(['report']);
    const [{ state }] = (await scratch.mam('report')).plans;
    if (state !== 'met') throw new Error(`The plan is ${state}.`);
  }
} finally {
  await dispose();
}

console.log('\nEach task that passed is on main once, and the scratch files are gone.');
console.log('To use mam with your own agents, install it as the README says, or link this build into your PATH:\n');
console.log(`  mkdir -p ~/.local/bin && ln -sf ${quoteAll([scratch.executable])} ~/.local/bin/mam`);
