import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';

/** Waits for a program to end, and gives its status as a shell would. */
export async function exitStatusOf(child: ChildProcess): Promise<number> {
  const [status, signal] = await once(child, 'exit');
  return status ?? 128 + constants.signals[signal as NodeJS.Signals];
}
