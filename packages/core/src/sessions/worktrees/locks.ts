import { systemClock } from '../../platform/clock.js';
import { Deadline, defaultTimeouts } from '../../platform/deadline.js';
import { shortHash } from '../../platform/hashes.js';
import { tryLock, waitForLock, withLock } from '../../platform/lock.js';
import type { Context } from '../context/context.js';

export const lockOfBranch = ({ paths }: Context, branch: string) => paths.lock(`worktree-${shortHash(branch)}`);

export async function withNamedLock<T>(
  context: Context,
  path: string,
  doing: string,
  seconds: number | undefined,
  work: () => Promise<T>,
): Promise<T> {
  // It waits for git and for commands, which take real time.
  const deadline = new Deadline(seconds ?? defaultTimeouts.command, systemClock, context.signal);
  let lock = tryLock(path);
  if (!lock) context.progress(`Waiting for another command that is ${doing}`);
  lock ??= await waitForLock(path, deadline);
  if (lock) return withLock(lock, work);
  throw deadline.error(
    `Another command has been ${doing} for ${deadline.seconds} s.`,
    'Try again, or raise --timeout.',
  );
}

/** Whoever makes, sets up or removes a branch's worktree holds this. */
export const withBranch = <T>(context: Context, branch: string, seconds: number | undefined, work: () => Promise<T>) =>
  withNamedLock(context, lockOfBranch(context, branch), `at work on the worktree of ${branch}`, seconds, work);

export async function ifBranchIsFree<T>(
  context: Context,
  branch: string,
  work: () => Promise<T>,
): Promise<T | undefined> {
  const lock = tryLock(lockOfBranch(context, branch));
  return lock && withLock(lock, work);
}

/** git's own locks make a parallel `worktree add` fail rather than wait. */
export const withWorktreeList = <T>(context: Context, work: () => Promise<T>) =>
  withNamedLock(context, context.paths.lock('worktrees'), 'adding a worktree', undefined, work);
