import { type ChildProcess, execFile, type StdioOptions, spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { MamError, watchForUpgrade } from '@multi-agent-mux/core';
import { exitStatusOf } from './exit-status.js';

// A command that runs for days loads some of its code late. After an upgrade it passes its work to the new mam, and so never mixes two versions.

/** As the user has started it, since an upgrade may point that link elsewhere. */
const executable = process.argv[1] as string;
const patienceMs = 10 * 60_000;

export const isUpgraded = watchForUpgrade(executable);

/** An installation takes a while, and `list` needs all of it. */
async function waitUntilInstalled(): Promise<void> {
  const works = () =>
    promisify(execFile)(process.execPath, [executable, 'list'], { maxBuffer: Number.POSITIVE_INFINITY }).then(
      () => true,
      () => false,
    );
  for (const end = Date.now() + patienceMs; !(await works()); await sleep(1000))
    if (Date.now() > end)
      throw new MamError('failed', 'mam has been replaced, and the new one does not start.', 'Install it again.');
}

/** Runs this command again, or the one in `args`, with the new mam. */
export async function startSuccessor(stdio: StdioOptions, args = process.argv.slice(2)): Promise<ChildProcess> {
  await waitUntilInstalled();
  const child = spawn(process.execPath, [executable, ...args], { stdio });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => child.kill(signal));
  return child;
}

export async function giveTerminalToSuccessor(args?: string[]): Promise<void> {
  console.error('mam has been upgraded, so the new one takes over.');
  process.exitCode = await exitStatusOf(await startSuccessor('inherit', args));
}
