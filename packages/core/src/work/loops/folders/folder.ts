import { applyChange, findId, headsOf } from '../../../git/commits.js';
import type { Git, RawPath } from '../../../git/git.js';
import { keepOnRef } from '../../../git/refs.js';
import { trackingRef } from '../../../git/remote.js';
import type { Decide } from '../../../git/replace-work.js';
import { replaceWork } from '../../../git/replace-work.js';
import type { SnapshotOptions } from '../../../git/snapshot.js';
import { isWrittenSince, leftOutBy, snapshot, untrackedFilesIn } from '../../../git/snapshot.js';
import { matcherOf } from '../../../platform/patterns.js';
import { titleOf } from '../../../platform/quoting.js';
import type { Workplace } from '../../../sessions/worktrees/find.js';
import { notWorkIn, requireCheckout, workplaceAt, worktreeOf } from '../../../sessions/worktrees/find.js';
import { withMoves } from '../../../sessions/worktrees/moves.js';
import { baseRemoteOf } from '../../../store/forge-row.js';
import type { Loop, Policy } from '../../../store/loop-row.js';
import { lastRound } from '../../../store/loop-row.js';
import type { WorkContext } from '../../context.js';
import { refuseForeignRepositories } from '../confinement.js';
import { logLoopStep } from '../engine/queue.js';

// The builder's folder: reading it as a tree, keeping that, and changing it.

/** The builder's checkout. In a worktree it also has a branch and a base. */
export type BuilderPlace = { git: Git; base?: undefined } | Workplace;

export const workplaceOf = (context: WorkContext, loop: Loop) => placeOf(context, loop) as Promise<Workplace>;

/** A pull request builds on the forge's base, and not on the user's own branch of that name. */
export const baseRefOf = (base: string, { pr, forge }: Pick<Policy, 'pr' | 'forge'>) =>
  pr ? trackingRef(base, baseRemoteOf(forge)) : undefined;

export async function placeOf(context: WorkContext, loop: Loop): Promise<BuilderPlace> {
  const { branch, policy } = loop;
  if (!branch) return { git: await requireCheckout(context, context.registry.sessions.get(policy.builder)) };
  const base = policy.base as string;
  const place = await workplaceAt(
    context,
    { branch, base, baseRef: baseRefOf(base, policy) },
    await worktreeOf(context, branch),
  );
  await refuseForeignRepositories(loop, place.git);
  return place;
}

async function snapshotOptionsOf(
  context: WorkContext,
  { policy, branch, work }: Loop,
  from: string,
): Promise<SnapshotOptions> {
  const notWork = branch ? await notWorkIn(context, branch) : { made: work.made };
  return { from, ...notWork, mayBeLarge: matcherOf(policy.allow) };
}

export const readFolder = async (context: WorkContext, loop: Loop, { git }: BuilderPlace, from: string) =>
  snapshot(git, await snapshotOptionsOf(context, loop, from));

/** Replaces the work in the builder's folder, which began at `from`. */
export async function replaceFolder(
  context: WorkContext,
  loop: Loop,
  place: BuilderPlace,
  from: string,
  decide: Decide,
): Promise<void> {
  const options = { ...(await snapshotOptionsOf(context, loop, from)), setAside: context.paths.setAside };
  const warnings = await withMoves(context, place.git, Number.POSITIVE_INFINITY, (git) =>
    replaceWork(git, options, decide),
  );
  for (const warning of warnings) logLoopStep(context, loop, warning);
}

export const refsOfLoop = (id: string) => `refs/mam/loops/${id}`;

/** The commits that only the builder's checkout may have. */
export async function commitsIn(place: BuilderPlace): Promise<string[]> {
  const branch = place.base && (await findId(place.git, `refs/heads/${place.branch}`));
  return [...(await headsOf(place.git)), ...(branch ? [branch] : [])];
}

/** Puts a tree and the builder's own commits on the ref of the latest round. Gives the commit that has the tree. */
export async function keepTree(loop: Loop, place: BuilderPlace, tree: string): Promise<string> {
  const { id, rounds, work } = loop;
  const parents = [...(await commitsIn(place)), ...(place.base && work.from ? [work.from] : [])];
  return keepOnRef(
    place.git,
    `${refsOfLoop(id)}/${rounds.length}`,
    tree,
    parents,
    `Round ${rounds.length} of ${id}: ${titleOf(loop)}`,
  );
}

/**
 * Makes the builder's folder hold `tree` in place of the round's, and puts its branch on `commit` if one is given.
 * What was written there since the round's tree is kept on the round's ref, and stays in the folder unless it conflicts.
 */
export async function rewriteFolder(
  context: WorkContext,
  loop: Loop,
  place: BuilderPlace,
  tree: string,
  commit?: string,
): Promise<void> {
  const { from = '', tree: judged = '' } = lastRound(loop);
  await replaceFolder(context, loop, place, from, async (found) => {
    await keepTree(loop, place, found.tree);
    const carried = await applyChange(place.git, { from: judged, to: found.tree }, tree);
    const head = commit && place.base ? { branch: place.branch, commit } : undefined;
    return { tree: carried.conflicts.length === 0 ? carried.tree : tree, head };
  });
}

/** Puts back the files of a tree that the check has deleted. */
export async function restoreFolder(
  context: WorkContext,
  loop: Loop,
  place: BuilderPlace,
  tree: string,
): Promise<void> {
  await replaceFolder(context, loop, place, tree, async (found) => {
    await keepTree(loop, place, found.tree);
    return { tree };
  });
}

/** The ignored files that the builder of a worktree's latest loop has written, outside what the setup has made. */
export async function ignoredWorkIn(context: WorkContext, { git, branch }: Workplace): Promise<RawPath[]> {
  const since = context.registry.worktrees.find(branch)?.unlanded?.since;
  if (since === undefined) return [];
  const isLeftOut = leftOutBy(await notWorkIn(context, branch));
  return (await untrackedFilesIn(git, { ignored: true })).filter(
    (path) => !isLeftOut(path) && isWrittenSince(git, path, since),
  );
}
