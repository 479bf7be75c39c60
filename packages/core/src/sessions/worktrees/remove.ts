import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Checkout } from '../../git/checkout.js';
import { listWorktrees } from '../../git/git.js';
import { messageOf } from '../../platform/errors.js';
import { isInside } from '../../platform/paths.js';
import type { WorktreeRecord } from '../../store/worktrees.js';
import type { Context } from '../context/context.js';
import { baseOf, checkoutOf, recordOf, usersOf, usualPathOf, whereCheckedOut } from './find.js';
import { ifBranchIsFree } from './locks.js';
import { endLeftovers } from './operator-command.js';
import { purposeOfSetup } from './prepare.js';
export interface WorktreeRemoval {
  /** The worktree's folder, or else the branch. */
  path: string;
  removed: string[];
  /** Why it stays, if it does. */
  stays?: string;
}

/** A power cut in the middle of `git worktree add` leaves one that git has locked, and in which nobody has worked. */
export async function dropIfHalfMade(context: Context, branch: string): Promise<void> {
  const { paths, env, registry } = context;
  if (registry.worktrees.find(branch)?.state !== 'preparing') return;
  const found = (await listWorktrees(paths.workspace, env)).find(
    ({ path, isHalfMade }) => isHalfMade && path === usualPathOf(context, branch),
  );
  if (found) await checkoutOf(context).run('worktree', 'remove', '--force', '--force', found.path);
}

/** To git a branch that was squashed or rebased into its base looks unmerged, so this also goes by content. */
async function isMerged(main: Checkout, branch: string, base: string | null): Promise<boolean> {
  const [head, tip] = await Promise.all([main.idOf(`refs/heads/${branch}`), main.find(`refs/heads/${base}`)]);
  if (!tip) return false;
  if (await main.contains(tip, head)) return true;
  const { tree, conflicts } = await main.combine(tip, head);
  if (conflicts.length === 0 && tree === (await main.treeOf(tip))) return true;
  // The base may have changed the same lines again since. It then has a commit with the same patch as the whole branch.
  const identity = ['-c', 'user.name=mam', '-c', 'user.email=mam@localhost'];
  const whole = await main.run(
    ...identity,
    'commit-tree',
    `${head}^{tree}`,
    '-p',
    await main.run('merge-base', tip, head),
    '-m',
    branch,
  );
  return (await main.run('cherry', tip, whole)).startsWith('-');
}

async function workIn(
  context: Context,
  record: WorktreeRecord,
  checkout: Checkout | undefined,
): Promise<string | undefined> {
  const [changed] = (await checkout?.uncommitted()) ?? [];
  if (changed) return `it has uncommitted changes, such as ${changed}`;
  // A submodule's repository is the worktree's own, and goes with it.
  const [submodule] = (await checkout?.submodulesWhere('git rev-list -1 HEAD --all --not --remotes --tags')) ?? [];
  if (submodule) return `its submodule ${submodule} has commits that are on no remote`;
  // A branch that has only just been checked out holds nothing that came from a session.
  if (record.state === 'preparing' && record.made !== 'both') return undefined;
  const base = baseOf(context, record);
  return (await isMerged(checkoutOf(context), record.branch, base))
    ? undefined
    : `${record.branch} has commits that are not in ${base ?? 'a base branch'}`;
}

export interface RemovalOptions {
  dryRun?: boolean;
  /** Sessions that do not count as using it, because they are about to go. */
  leaving?: readonly string[];
  /** This command has made it, and no session has had it, so whatever it holds is a copy or came from the set-up. */
  holdsOnlyOurFiles?: boolean;
}

/** Removes a worktree and its branch as far as mam has made them, unless that would lose anything. The caller holds the branch's lock. */
export async function removeIfSpare(
  context: Context,
  branch: string,
  { dryRun, leaving = [], holdsOnlyOurFiles }: RemovalOptions = {},
): Promise<WorktreeRemoval> {
  const { worktrees } = context.registry;
  const main = checkoutOf(context);
  if (!dryRun) await dropIfHalfMade(context, branch);
  const path = await whereCheckedOut(context, branch);
  const record = recordOf(context, branch, path);
  const keep = (stays: string, isInUse = record.state === 'removing') => {
    // Nobody is to remove it later unasked. One that is half set up stays on record as such, for the next create.
    if (isInUse && !dryRun) worktrees.save({ ...record, state: 'in-use' });
    return { path: path ?? branch, removed: [], stays };
  };

  const users = usersOf(context, branch, path).filter((name) => !leaving.includes(name));
  if (users.length > 0) return keep(`it is used by ${users.join(', ')}`, true);
  if (record.made === 'nothing' || (path && isInside(context.paths.workspace, path)))
    return keep('mam did not make it');
  if (!path && existsSync(join(usualPathOf(context, branch), '.git')))
    return keep(`${usualPathOf(context, branch)} has left the branch ${branch}`);
  if (!dryRun) await endLeftovers(context, purposeOfSetup(branch));
  const hasBranch = Boolean(await main.find(`refs/heads/${branch}`));
  const work =
    hasBranch && !holdsOnlyOurFiles && (await workIn(context, record, path ? checkoutOf(context, path) : undefined));
  if (work) return keep(work);

  const deletesBranch = hasBranch && record.made === 'both';
  if (!dryRun) {
    // Without --force git refuses any worktree that has submodules.
    if (path) await main.run('worktree', 'remove', '--force', path);
    if (deletesBranch) await main.run('branch', '--delete', '--force', branch);
    worktrees.remove(branch);
  }
  return {
    path: path ?? branch,
    removed: [...(path ? [path] : []), ...(deletesBranch ? [`the branch ${branch}`] : [])],
  };
}

/** The worktrees whose making or removal was cut short. */
export const unfinishedWorktrees = ({ registry }: Context) =>
  registry.worktrees.all().filter(({ state }) => state !== 'in-use');

/** Undoes the making, or finishes the removal, of each such worktree on which no command is at work. */
export async function settleWorktrees(
  context: Context,
  options: Pick<RemovalOptions, 'dryRun'> = {},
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
export async function settleAndTell(context: Context): Promise<void> {
  const results = await settleWorktrees(context).catch((error) => void context.warn(messageOf(error)));
  for (const { path, removed, stays } of results ?? []) {
    if (removed.length > 0) context.warn(`Also removed, since no session has it: ${removed.join(', ')}.`);
    else if (stays) context.warn(`The worktree ${path} stays: ${stays}.`);
  }
}
