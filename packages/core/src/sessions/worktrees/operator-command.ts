import { once } from 'node:events';
import { closeSync, existsSync, mkdirSync, openSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { withoutGitPlace } from '../../git/git.js';
import { systemClock } from '../../platform/clock.js';
import { Excerpt } from '../../platform/excerpt.js';
import { shortHash } from '../../platform/hashes.js';
import { endFamily, launchVariable } from '../../platform/processes/end-processes.js';
import { sendSignal } from '../../platform/processes/process-table.js';
import { RefusalFinder } from '../../platform/sandbox/refusals.js';
import type { Environment } from '../../platform/variables.js';
import type { Session } from '../../store/session-row.js';
import { variablesOf } from '../context/account.js';
import type { Confinement } from '../context/confinement.js';
import { profileFor } from '../context/confinement.js';
import type { Context } from '../context/context.js';

/** A program that the command has left running can keep its output open for ever. */
const drainMs = 1000;

const searchedLength = 2 * 1024 * 1024;

export interface OperatorCommand {
  command: string;
  cwd: string;
  /** The session for which it runs. */
  session: Pick<Session, 'name' | 'settings'>;
  /** The same for each run of one setup or check, so that a run ends what a killed one has left. */
  purpose: string;
  seconds: number;
  /** What it has started in the background stays if it succeeds. */
  mayLeaveProcesses?: boolean;
  /** What an earlier command of this purpose has started is needed by this one. */
  keepsLeftovers?: boolean;
  variables?: Environment;
  /** Without it, the command has all the user's rights. */
  confinement?: Confinement;
  onOutput?(text: string): void;
  onLine?(line: string): void;
}

export interface CommandResult {
  passed: boolean;
  /** Such as `exited with status 1`. */
  ending: string;
  output: string;
  isTimedOut: boolean;
  /** The shell could not find the command. */
  isMissing: boolean;
  /** Of a failed command: what the sandbox has certainly refused it. */
  refusal?: string;
}

export const markOf = ({ paths }: Context, purpose: string) => shortHash(`${paths.workspace}\0${purpose}`);

/** Each process of a command inherits this file, open. That finds a daemon which has dropped its variables and its group. */
const markerOf = (context: Context, purpose: string) => context.paths.lock(`command-${markOf(context, purpose)}`);

/** Ends what is left of the commands with this purpose, also if their mam was killed. */
export async function endLeftovers(context: Context, purpose: string): Promise<void> {
  const marker = markerOf(context, purpose);
  const descendants = existsSync(marker) ? await context.processes.holding([marker]) : [];
  await endFamily(context, { launchId: markOf(context, purpose), leader: null, descendants });
  rmSync(marker, { force: true });
}

/** How to start a command, and in the sandbox what finds its refusals. */
async function startOf(context: Context, given: OperatorCommand) {
  const { command, cwd, session, purpose, confinement } = given;
  const added = {
    ...given.variables,
    MAM_SESSION_NAME: session.name,
    MAM_MAIN_CHECKOUT: context.paths.workspace,
    [launchVariable]: markOf(context, purpose),
  };
  const env = { ...withoutGitPlace(context.env), ...variablesOf(context, session.settings), ...added };
  if (!confinement) return { argv: ['/bin/sh', '-c', command], env, finder: undefined };
  const profile = await profileFor(context, confinement, cwd, session.settings, {
    readable: command.includes('MAM_MAIN_CHECKOUT') ? [context.paths.workspace] : [],
  });
  profile.inherited.push(...Object.keys(added));
  return { ...context.machine.sandbox.wrap(command, profile, env), finder: new RefusalFinder(profile) };
}

/** The only place where mam runs a setup or a check. One that outlasts its time or the operation is ended with its children. */
export async function runOperatorCommand(context: Context, given: OperatorCommand): Promise<CommandResult> {
  const { command, cwd, purpose, seconds } = given;
  if (!given.keepsLeftovers) await endLeftovers(context, purpose);
  const { argv, env, finder } = await startOf(context, given);
  const { execa } = await import('../../platform/execa.js');
  mkdirSync(dirname(markerOf(context, purpose)), { recursive: true, mode: 0o700 });
  const marker = openSync(markerOf(context, purpose), 'a', 0o600);
  // With one pipe for both streams, the output keeps its order.
  // execa's own timeout would end only the shell, and not what that waits for.
  const child = execa('/bin/sh', ['-c', 'exec "$@" 2>&1', 'sh', ...argv], {
    ...{ cwd, env, extendEnv: false, detached: true, buffer: false, reject: false },
    // Its types know only the first few descriptors.
    stdio: ['ignore', 'pipe', 'ignore', marker as 3],
  });
  closeSync(marker);
  if (child.pid === undefined) throw (await child).cause;
  const excerpt = new Excerpt();
  // Only the start and the end of a huge output are searched, line by line.
  let [length, tail] = [0, ''];
  const search = (text: string) => {
    excerpt.add(text);
    finder?.add(text);
  };
  child.stdout.setEncoding('utf8').on('data', (text: string) => {
    given.onOutput?.(text);
    length += text.length;
    if (length > searchedLength) tail = tail.slice(-searchedLength / 32) + text;
    else search(text);
    given.onLine?.(excerpt.lastLine);
  });
  const exited = once(child, 'exit');
  const over = new AbortController();
  const stop = () => over.abort();
  void exited.then(stop);
  if (context.signal?.aborted) stop();
  context.signal?.addEventListener('abort', stop, { signal: over.signal });
  const end = systemClock.elapsed() + seconds * 1000;
  while (!over.signal.aborted && systemClock.elapsed() < end)
    await systemClock.sleep(Math.min(60_000, end - systemClock.elapsed()), over.signal);
  stop();

  const { exitCode, signalCode } = child;
  if (exitCode !== 0 || !given.mayLeaveProcesses) {
    // The mark finds the children that have left its group, and the group those that have dropped the mark.
    await endLeftovers(context, purpose);
    sendSignal(-child.pid, 'SIGKILL');
  }
  await Promise.race([child, delay(drainMs, undefined, { ref: false })]);
  child.stdout.destroy();
  excerpt.skip(Math.max(0, length - searchedLength - tail.length));
  search(tail);
  const isCutShort = exitCode === null && signalCode === null;
  if (isCutShort && context.signal?.aborted)
    throw context.deadline().error(`\`${command}\` was ended before it had finished.`, 'Run the command again.');
  const ending = isCutShort
    ? `was ended after ${seconds} s`
    : exitCode === null
      ? `was killed by ${signalCode}`
      : `exited with status ${exitCode}`;
  const refusals = exitCode === 0 ? [] : (finder?.finish() ?? []);
  for (const { text } of refusals) {
    excerpt.add(`\n[mam] ${text}.`);
    given.onOutput?.(`\n[mam] ${text}.`);
  }
  return {
    refusal: refusals.find(({ isCertain }) => isCertain)?.text,
    passed: exitCode === 0,
    ending,
    output: excerpt.toString(),
    isTimedOut: isCutShort,
    isMissing: exitCode === 127,
  };
}
