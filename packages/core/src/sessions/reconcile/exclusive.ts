import type { Deadline } from '../../platform/deadline.js';
import { shortHash } from '../../platform/hashes.js';
import { tryLock, waitForLock, withLock } from '../../platform/lock.js';
import type { Context } from '../context/context.js';

// Hashed, because two names that differ only in case are one file on macOS.
export const lockOfSession = ({ paths }: Context, name: string) => paths.lock(`session-${shortHash(name)}`);

/** Runs `work` under the session's lock, so that lifecycle commands and typing take turns on it. */
export async function exclusively<T>(
  context: Context,
  name: string,
  deadline: Deadline,
  work: () => Promise<T>,
): Promise<T> {
  let lock = tryLock(lockOfSession(context, name));
  if (!lock) context.progress(`Waiting for another command on ${name}`);
  lock ??= await waitForLock(lockOfSession(context, name), deadline);
  if (lock) return withLock(lock, work);
  throw deadline.error(
    `Another command has been busy with ${name} for ${deadline.seconds} s.`,
    'Try again, or raise --timeout.',
  );
}

/** Runs `work` only if no other command is busy with the session. */
export async function ifFree<T>(context: Context, name: string, work: () => Promise<T>): Promise<T | undefined> {
  const lock = tryLock(lockOfSession(context, name));
  return lock && withLock(lock, work);
}
