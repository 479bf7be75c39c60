import pMap from 'p-map';
import type { WaitOptions } from '../../platform/deadline.js';
import { type ErrorView, MamError, messageOf } from '../../platform/errors.js';
import type { Session } from '../../store/session-row.js';
import { reachable, requireOperator, requireReach, runningInReach } from '../context/authority.js';
import type { Context } from '../context/context.js';
import { adapterForErasing, doomedIds, type Erasure, planErasure, refuseIfDoomedAreHeld } from '../erase/erase.js';
import { finishPurge } from '../erase/finish-purge.js';
import { HeldError, type Holders } from '../observe/holders.js';
import { lookAt } from '../observe/observe.js';
import { exclusively } from '../reconcile/exclusive.js';
import { type Settled, settle } from '../reconcile/settle.js';
import { tidyCleanCheckouts } from '../worktrees/clean-checkouts.js';
import { recordOf } from '../worktrees/find.js';
import { withBranch } from '../worktrees/locks.js';
import type { WorktreeRemoval } from '../worktrees/remove.js';
import { removeIfSpare, settleAndTell } from '../worktrees/remove.js';
import { atOnce, distinct } from './each.js';
import { stopLocked } from './stop.js';

export interface PurgeOptions extends WaitOptions {
  yes?: boolean;
  dryRun?: boolean;
  includeBorrowed?: boolean;
  /** Also removes each worktree and branch that mam made, unless it holds unmerged work or another session uses it. */
  removeWorktree?: boolean;
  /** Removes those worktrees even if they hold work that exists nowhere else. For the operator only. */
  discard?: boolean;
  /** With `all`, takes the stopped sessions too. */
  includeStopped?: boolean;
}

export interface PurgeResult extends Erasure {
  name: string;
  /** Borrowed conversations, which stay in the agent's real home. */
  released: string[];
  holders: Holders;
  error: ErrorView | null;
}

type Outcome = Erasure & Pick<PurgeResult, 'released'>;

const borrowedBy = (context: Context, session: Session, ids: string[]) =>
  doomedIds(context, session, true).filter((id) => !ids.includes(id));

/** The row with the conversation that its pane is in now, as far as an installed adapter can say. */
async function lookIfAble(context: Context, { session, presence }: Settled): Promise<Session> {
  const canLook = presence.is === 'live' && (await adapterForErasing(context, session));
  return canLook ? (await lookAt(context, session, presence)).session : session;
}

/** Stops a session whose conversations are to go. A holder can outlive the pane, so it looks before and after. */
export async function stopUnlessHeld(
  context: Context,
  { session: row, presence }: Settled,
  includeBorrowed: boolean,
): Promise<Session> {
  const check = (session: Session) =>
    refuseIfDoomedAreHeld(context, session, doomedIds(context, session, includeBorrowed));
  if (presence.is !== 'live') {
    await check(row);
    return row;
  }
  const session = await lookIfAble(context, { session: row, presence });
  await check(session);
  const stopped = await stopLocked(context, { session, presence });
  await check(stopped);
  return stopped;
}

async function preview(
  context: Context,
  { session: row, presence }: Settled,
  includeBorrowed: boolean,
): Promise<Outcome> {
  if (row.status === 'external') return { removed: [], residuals: [], released: [] };
  const session = await lookIfAble(context, { session: row, presence });
  const ids = doomedIds(context, session, includeBorrowed);
  await refuseIfDoomedAreHeld(context, session, ids);
  return { ...(await planErasure(context, session, ids)), released: borrowedBy(context, session, ids) };
}

/** The branch of the worktree that an earlier purge of this name has kept. */
function worktreeLeftBy({ registry, caller }: Context, name: string): string | undefined {
  if (caller || registry.sessions.find(name)) return undefined;
  return registry.worktrees.all().find(({ keptFor }) => keptFor === name)?.branch;
}

async function purgeOne(
  context: Context,
  name: string,
  { dryRun, includeBorrowed = false, removeWorktree, timeout }: PurgeOptions,
): Promise<Outcome> {
  const { registry } = context;
  if (removeWorktree && worktreeLeftBy(context, name)) return { removed: [], residuals: [], released: [] };
  requireReach(context, name, 'purge');
  return exclusively(context, name, context.deadline(timeout), async () => {
    const settled = await settle(context, name);
    // Settling has finished an earlier purge.
    if (!settled) return { removed: [], residuals: [], released: [] };
    if (settled.presence.is === 'unknown') throw settled.presence.error;
    if (dryRun) return preview(context, settled, includeBorrowed);
    registry.resets.refuseIfTarget(name);
    context.progress(`Purging ${name}`);

    const stopped =
      settled.session.status === 'external' ? settled.session : await stopUnlessHeld(context, settled, includeBorrowed);
    // Planning fails here if it is going to, while the session can still be resumed.
    const { released } = await preview(context, { session: stopped, presence: { is: 'dead' } }, includeBorrowed);
    const doomed = registry.transaction(() => {
      registry.conversations.release(stopped, released);
      const branch = removeWorktree && stopped.settings.worktree;
      if (branch)
        registry.worktrees.save({
          ...recordOf(context, branch),
          state: 'removing',
          keptFor: name,
        });
      return registry.sessions.update(stopped, { intent: 'purge' });
    });
    return { ...(await finishPurge(context, doomed)), released };
  });
}

/** Adds to each result what has become of the session's worktree. One that several had is told of once. */
async function removeWorktrees(
  context: Context,
  results: PurgeResult[],
  branches: Map<string, string>,
  { dryRun, discard, timeout }: PurgeOptions,
): Promise<void> {
  const purged = results.filter(({ error }) => !error);
  for (const [branch, name] of branches) {
    const result = purged.find((it) => it.name === name);
    if (!result) continue;
    const remove = () =>
      removeIfSpare(context, branch, { dryRun, discard, leaving: dryRun ? purged.map((it) => it.name) : [] });
    const { path, removed, stays, holdsWork } = await withBranch(context, branch, timeout, remove).catch(
      (error): WorktreeRemoval => ({
        path: branch,
        removed: [],
        stays: messageOf(error),
      }),
    );
    result.removed.push(...removed);
    const remedy = holdsWork ? `. If that is not wanted, run \`mam purge ${name} --discard --yes\`` : '';
    if (stays) result.residuals.push({ path, reason: stays + remedy });
  }
}

export async function purge(
  context: Context,
  names: readonly string[] | 'all',
  given: PurgeOptions,
): Promise<PurgeResult[]> {
  const options = { ...given, removeWorktree: given.removeWorktree || given.discard };
  if (options.discard) requireOperator(context, 'discard work');
  if (!options.yes && !options.dryRun) {
    throw new MamError(
      'confirmation-required',
      'A purge deletes conversations for good.',
      'Add --yes, or see what would go with --dry-run.',
    );
  }
  const all = () => (options.includeStopped ? reachable(context).map(({ name }) => name) : runningInReach(context));
  const chosen = distinct(names === 'all' ? all() : names);
  const branches = new Map<string, string>();
  for (const name of options.removeWorktree ? chosen : []) {
    const branch = context.registry.sessions.find(name)?.settings.worktree ?? worktreeLeftBy(context, name);
    if (branch) branches.set(branch, name);
  }
  const results: PurgeResult[] = await pMap(
    chosen,
    async (name) => {
      try {
        return { name, ...(await purgeOne(context, name, options)), holders: [], error: null };
      } catch (error) {
        const holders = error instanceof HeldError ? error.holders : [];
        return { name, removed: [], residuals: [], released: [], holders, error: MamError.from(error).toJSON() };
      }
    },
    atOnce,
  );
  await removeWorktrees(context, results, branches, options);
  if (options.dryRun) return results;
  // Sessions that were moved, or purged earlier, have left worktrees that no result names.
  if (names === 'all' && options.removeWorktree && !context.caller)
    for (const record of context.registry.worktrees.all())
      if (!branches.has(record.branch)) context.registry.worktrees.save({ ...record, state: 'removing' });
  await settleAndTell(context, { discard: names === 'all' && options.discard });
  if (options.removeWorktree && !context.caller && (names === 'all' || context.registry.worktrees.all().length === 0))
    await tidyCleanCheckouts(context, { remove: true });
  return results;
}
