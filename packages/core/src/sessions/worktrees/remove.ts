import { dirname } from 'node:path';
import { findId } from '../../git/commits.js';
import { listWorktrees } from '../../git/repository.js';
import { messageOf } from '../../platform/errors.js';
import { removeEmptyFolders } from '../../platform/folders.js';
import { isInside } from '../../platform/paths.js';
import type { Context } from '../context/context.js';
import { gitIn, recordOf, usersOf, usualPathOf, worktreeOf } from './find.js';
import { ifBranchIsFree } from './locks.js';
import { onlyCopyIn } from './only-copy.js';
import { endLeftovers } from './operator-command.js';
import { purposeOfSetup } from './prepare.js';
export interface WorktreeRemoval {
  /** The worktree's folder, or else the branch. */
  path: string;
  removed: string[];
  /** Why it stays, if it does. */
  stays?: string;
  /** It stays because it holds work. */
  holdsWork?: boolean;
}

/** A power cut in the middle of `git worktree add` leaves one that git has locked, and in which nobody has worked. */
export async function dropIfHalfMade(context: Context, branch: string): Promise<void> {
  if (context.registry.worktrees.find(branch)?.state !== 'preparing') return;
  const found = (await listWorktrees(gitIn(context))).find(
    ({ path, isHalfMade }) => isHalfMade && path === usualPathOf(context, branch),
  );
  if (found) await gitIn(context).run('worktree', 'remove', '--force', '--force', found.path);
}

export interface RemovalOptions {
  dryRun?: boolean;
  /** Sessions that do not count as using it, because they are about to go. */
  leaving?: readonly string[];
  /** Leaves the branch, which is the user's from then on. */
  keepsBranch?: boolean;
  /** Removes it whatever it holds. */
  discard?: boolean;
}

/** Removes a worktree and its branch as far as mam has made them, unless that would lose anything. The caller holds the branch's lock. */
export async function removeIfSpare(
  context: Context,
  branch: string,
  { dryRun, leaving = [], discard, keepsBranch }: RemovalOptions = {},
): Promise<WorktreeRemoval> {
  const { worktrees } = context.registry;
  const main = gitIn(context);
  if (!dryRun) await dropIfHalfMade(context, branch);
  const path = await worktreeOf(context, branch);
  const record = recordOf(context, branch);
  const keep = (stays: string, isInUse = record.state === 'removing') => {
    // Nobody is to remove it later unasked. One that is half set up stays on record as such, for the next create.
    if (isInUse && !dryRun) worktrees.save({ ...record, state: 'in-use' });
    return { path: path ?? branch, removed: [], stays };
  };

  const users = usersOf(context, branch, path).filter((name) => !leaving.includes(name));
  if (users.length > 0) return keep(`it is used by ${users.join(', ')}`, true);
  const loop = record.state !== 'preparing' && context.work.loopOn(branch);
  if (loop) return keep(`it is used by the loop ${loop}`, true);
  if (record.made === 'nothing' || (path && isInside(context.paths.workspace, path)))
    return keep('mam did not make it');
  if (!dryRun) await endLeftovers(context, purposeOfSetup(branch));
  const hasBranch = Boolean(await findId(main, `refs/heads/${branch}`));
  const work = !discard && (await onlyCopyIn(context, record, path, { keepsBranch }));
  if (work) return { ...keep(work), holdsWork: true };

  const deletesBranch = hasBranch && record.made === 'both' && !keepsBranch;
  if (!dryRun) {
    // Without --force git refuses any worktree that has submodules.
    if (path) await main.run('worktree', 'remove', '--force', path);
    if (path) removeEmptyFolders(dirname(path), context.paths.worktrees);
    if (deletesBranch) await main.run('branch', '--delete', '--force', branch);
    worktrees.remove(branch);
  }
  return {
    path: path ?? branch,
    removed: [...(path ? [path] : []), ...(deletesBranch ? [`the branch ${branch}`] : [])],
  };
}

/** The worktrees whose making or removal was cut short. */
const unfinishedWorktrees = ({ registry }: Context) =>
  registry.worktrees.all().filter(({ state }) => state !== 'in-use');

/** Undoes the making, or finishes the removal, of each such worktree on which no command is at work. */
export async function settleWorktrees(
  context: Context,
  options: Pick<RemovalOptions, 'dryRun' | 'discard'> = {},
): Promise<WorktreeRemoval[]> {
  const results: WorktreeRemoval[] = [];
  for (const { branch } of unfinishedWorktrees(context)) {
    const isUnfinished = () => unfinishedWorktrees(context).some((record) => record.branch === branch);
    const result = await ifBranchIsFree(context, branch, async () =>
      isUnfinished() ? removeIfSpare(context, branch, options) : undefined,
    );
    if (result) results.push(result);
  }
  return results;
}

/** The same for a command that has other work to report. */
export async function settleAndTell(context: Context, options: Pick<RemovalOptions, 'discard'> = {}): Promise<void> {
  const results = await settleWorktrees(context, options).catch((error) => void context.warn(messageOf(error)));
  for (const { path, removed, stays } of results ?? []) {
    if (removed.length > 0) context.warn(`Also removed, since no session has it: ${removed.join(', ')}.`);
    else if (stays) context.warn(`The worktree ${path} stays: ${stays}.`);
  }
}
