import { contains, findId, treeOf } from '../../git/commits.js';
import type { Git } from '../../git/git.js';
import { GitError } from '../../git/git.js';
import { distinct } from '../../sessions/operations/each.js';
import { gitIn } from '../../sessions/worktrees/find.js';
import type { Loop } from '../../store/loop-row.js';
import type { WorkContext } from '../context.js';
import { notifyPlan } from './engine/outcomes.js';
import { awaitedBy, logLoopStep, reviewDependants } from './engine/queue.js';
import { combine } from './folders/base.js';
import { baseRefOf } from './folders/folder.js';

// What has become of merged commits. A person can revert them, or reset or rewrite the base, without telling mam.

/** The caller holds a transaction. */
export function noteReverted(context: WorkContext, id: string, reason: string): void {
  const loop = context.registry.loops.update(id, { outcome: 'reverted', reason });
  logLoopStep(context, loop, reason);
  notifyPlan(context, loop, 'was reverted');
  reviewDependants(context, id);
}

/** By loop, the commit that has its change and is not reverted. For one that is reverted, the commit that did that. */
async function readHistory(git: Git, tip: string, since: string) {
  const [live, reverts, undoneBy] = [new Map<string, string>(), new Map<string, string>(), new Map<string, string>()];
  const log = ['log', '-z', '--no-show-signature', '--ignore-missing', '--format=%H%n%B', tip, `^${since}`];
  // The newest comes first, so a revert that was reverted itself is known to be void.
  for (const entry of await git.records(log)) {
    const commit = entry.slice(0, entry.indexOf('\n'));
    const revert = undoneBy.get(commit);
    const names = [commit, ...[...entry.matchAll(/^Loop: (l-\w+)$/gm)].map(([, id]) => id as string)];
    for (const name of names)
      if (revert) reverts.set(name, revert);
      else if (!live.has(name)) live.set(name, commit);
    if (!revert)
      for (const [, target] of entry.matchAll(/This reverts commit (\w{40,})/g)) undoneBy.set(target as string, commit);
  }
  return { live, reverts };
}

async function reviewOnBase(context: WorkContext, merged: Loop[], tip: string): Promise<void> {
  const { loops } = context.registry;
  const git = gitIn(context);
  const oldest = merged.reduce((first, other) => ((other.endedAt ?? 0) < (first.endedAt ?? 0) ? other : first));
  const { live, reverts } = await readHistory(git, tip, oldest.work.origin ?? `${oldest.result}^`);
  for (const loop of merged) {
    const { id, result, outcome, key, policy } = loop;
    // After a rebase or an amend, the commit is known by its trailer.
    const [commit, revert] = [live, reverts].map((found) => found.get(result as string) ?? found.get(id));
    const mayReturn = outcome === 'merged' || (!loops.undoOf(id) && !(key && loops.withKey(key)));
    if (commit && mayReturn && (commit !== result || outcome !== 'merged'))
      loops.update(id, {
        outcome: 'merged',
        result: commit,
        reason: `merged into ${policy.base} as ${commit.slice(0, 12)}`,
      });
    if (commit || outcome !== 'merged') continue;
    // A squash leaves no trailer, but the change itself.
    if (
      !revert &&
      ((await contains(git, tip, result as string)) ||
        (await combine(context, loop, tip)).tree === (await treeOf(git, tip)))
    )
      continue;
    const reason = revert
      ? `${revert.slice(0, 12)} has reverted it`
      : `${policy.base} no longer has its commit ${result?.slice(0, 12)}`;
    context.registry.transaction(() => noteReverted(context, id, reason));
  }
}

/** Brings the outcome of these loops in line with their bases, and gives them as they are then. */
export async function reviewLanded(context: WorkContext, given: Loop[]): Promise<Loop[]> {
  const hasLanded = ({ outcome, result }: Loop) => result !== null && (outcome === 'merged' || outcome === 'reverted');
  const refOf = ({ policy }: Loop) => baseRefOf(policy.base as string, policy) ?? `refs/heads/${policy.base}`;
  const merged = given.filter(hasLanded);
  for (const ref of distinct(merged.map(refOf))) {
    try {
      const tip = await findId(gitIn(context), ref);
      if (tip)
        await reviewOnBase(
          context,
          merged.filter((loop) => refOf(loop) === ref),
          tip,
        );
    } catch (error) {
      if (!(error instanceof GitError) || error.isPassing) throw error;
      context.warn(`mam could not see whether ${ref} still has what was merged: ${error.said}`);
    }
  }
  return given.map((loop) => (hasLanded(loop) && context.registry.loops.find(loop.id)) || loop);
}

/** Whether a loop that this one comes after has left the base. */
export async function hasLostDependency(context: WorkContext, loop: Loop): Promise<boolean> {
  await reviewLanded(
    context,
    loop.after.flatMap((id) => context.registry.loops.find(id) ?? []),
  );
  return awaitedBy(context, loop).length > 0;
}
