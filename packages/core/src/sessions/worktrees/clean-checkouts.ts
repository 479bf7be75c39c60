import { join } from 'node:path';
import { CleanCheckout, removeCheckout } from '../../git/clean-checkout.js';
import { listNames } from '../../platform/files.js';
import { removeEmptyFolders } from '../../platform/folders.js';
import { tryLock, withLock } from '../../platform/lock.js';
import type { Context } from '../context/context.js';
import { gitIn } from './find.js';
import { endLeftovers } from './operator-command.js';

// No branch's name can start with a dot, so no worktree is ever here.
export const poolOfChecks = ({ paths }: Context) => join(paths.worktrees, '.checks');

const slotOf = (context: Context, name: string) => ({
  path: join(poolOfChecks(context), name),
  index: join(context.paths.checkIndexes, name),
  lock: context.paths.lock(`check-${name}`),
  purpose: `check in ${name}`,
});

/** Lends a clean checkout that no other check has. `purpose` marks the commands that run in it. */
export async function withCleanCheckout<T>(
  context: Context,
  work: (checkout: CleanCheckout, purpose: string) => Promise<T>,
): Promise<T> {
  for (let number = 1; ; number++) {
    const { path, index, lock: lockPath, purpose } = slotOf(context, `${number}`);
    const lock = tryLock(lockPath);
    if (!lock) continue;
    return withLock(lock, async () => {
      await endLeftovers(context, purpose);
      return work(await CleanCheckout.open(gitIn(context), path, index), purpose);
    });
  }
}

/** Ends what killed checks have left running in the checkouts that are not lent, and removes those if asked. */
export async function tidyCleanCheckouts(context: Context, { remove = false } = {}): Promise<void> {
  for (const name of listNames(poolOfChecks(context))) {
    const { path, index, lock: lockPath, purpose } = slotOf(context, name);
    const lock = tryLock(lockPath);
    if (!lock) continue;
    await withLock(lock, async () => {
      await endLeftovers(context, purpose);
      if (remove) await removeCheckout(path, index, context.env);
    });
  }
  if (remove) removeEmptyFolders(poolOfChecks(context), context.paths.worktrees);
}
