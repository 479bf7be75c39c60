import { Scratch, until } from '@multi-agent-mux/testkit';
import { expect, onTestFinished } from 'vitest';
import { openRegistry } from './sqlite.mjs';

export { parrot } from '../../examples/mam-adapter-parrot/subject.js';
export { agy } from '../agents/agy.mjs';
export { claude } from '../agents/claude.mjs';
export { codex } from '../agents/codex.mjs';
export { registryOf } from './sqlite.mjs';

/** A scratch machine that lasts for the current test. */
export async function open(agents, options?) {
  const scratch = await Scratch.create(agents, options);
  onTestFinished(() => scratch.dispose());
  return scratch;
}

/** An agent whose home trusts another folder than the scratch repository. */
export const untrusting = (agent) => ({
  ...agent,
  writeHome: (home) => agent.writeHome({ ...home, repo: '/nonexistent' }),
});

/** Creates a session and tells it `WORD-<name>`. */
export async function teach(scratch, name, agent, ...more) {
  const session = await scratch.mam('create', name, '--agent', agent, ...more);
  await scratch.recall(name, `Remember WORD-${name}`);
  return session;
}

/** Requires the command to fail with this status and code, and gives its error. */
export async function refusal(scratch, args, status, code, options?) {
  const result = await scratch.attempt(args, options);
  const error = [result.json].flat().find((element) => element?.error)?.error;
  expect({ status: result.status, code: error?.code }, `${args.join(' ')}\n${result.stdout}`).toEqual({ status, code });
  expect(error.hint).not.toBe('');
  return error;
}

/** The options under which a command runs as if a session's agent had called it. */
export const from = ({ name, generation }) => ({ env: { MAM_SESSION: name, MAM_GENERATION: `${generation}` } });

/** Runs `mam` for people, without `--json`. */
export const human = (scratch, args, options?) => scratch.run(process.execPath, [scratch.executable, ...args], options);

/** The command line of `mam ARGS`, for a terminal. */
export const mamIn = (scratch, ...args) => [process.execPath, scratch.executable, ...args];

export const exitOf = (terminal) =>
  until(
    async () => `the program to end, on this screen:\n${await terminal.screen()}`,
    async () => {
      // tmux can miss the exit of a pane's program, and then learns its status only when another child exits.
      await terminal.tmux('run-shell', 'true');
      return /^1 (\d+)/.exec(await terminal.tmux('display', '-p', '#{pane_dead} #{pane_dead_status}'))?.[1];
    },
  );

export const gitIn = async (scratch, cwd, ...args) => (await scratch.run('git', args, { cwd })).stdout;

export const heard = (scratch, text) =>
  scratch.model.requests.some(({ userTexts }) => userTexts.some((said) => said.includes(text)));

export const matching = async (scratch, pattern) =>
  (await scratch.processes()).filter(({ command }) => pattern.test(command));

/** Kills its watchdog first, so that only a command brings it back. */
export async function killMonitor(scratch) {
  const pids = [...(await matching(scratch, /mam-watchdog/)), ...(await matching(scratch, /monitor\.js/))].map(
    ({ pid }) => pid,
  );
  for (const pid of pids) signal(pid, 'SIGKILL');
  await until('the monitor to end', async () =>
    (await matching(scratch, /monitor\.js/)).every(({ pid }) => !pids.includes(pid)),
  );
}

/** Signals a process that may just have ended by itself. */
export function signal(pid, name) {
  try {
    process.kill(pid, name);
  } catch (error) {
    if (error.code !== 'ESRCH') throw error;
  }
}

export function inRegistry(scratch, use) {
  const database = openRegistry(scratch);
  try {
    return use(database);
  } finally {
    database.close();
  }
}

/** Gives a session a job on which it reports through `mam`, and waits for that. */
export const reportedJob = (scratch, name) =>
  scratch.mam('job', 'add', 'RUN{{mam job report THE_JOB ok}}', '--to', name, '--wait', '--timeout', '120');
