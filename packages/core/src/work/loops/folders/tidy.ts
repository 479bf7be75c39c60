import { commitAsMam, findId, tipOf, treeOf } from '../../../git/commits.js';
import { messageOf } from '../../../platform/errors.js';
import { titleOf } from '../../../platform/quoting.js';
import { closePrivateFolders } from '../../../platform/sandbox/private-folders.js';
import { tenantOfLoop } from '../../../sessions/context/confinement.js';
import { tidyCleanCheckouts } from '../../../sessions/worktrees/clean-checkouts.js';
import type { Workplace } from '../../../sessions/worktrees/find.js';
import { forkPointOf, gitIn, worktreeOf } from '../../../sessions/worktrees/find.js';
import { withBranch } from '../../../sessions/worktrees/locks.js';
import { endLeftovers } from '../../../sessions/worktrees/operator-command.js';
import { purposeOfSetup } from '../../../sessions/worktrees/prepare.js';
import { removeIfSpare } from '../../../sessions/worktrees/remove.js';
import type { Loop } from '../../../store/loop-row.js';
import type { WorkContext } from '../../context.js';
import { masked } from '../../secrets.js';
import { interruptMembers } from '../agents/named.js';
import { stopWorkers } from '../agents/workers.js';
import { isOperatorsStop } from '../engine/halting.js';
import { admit, logLoopStep } from '../engine/queue.js';
import { pauseAfterError } from '../engine/retries.js';
import { purposeOfCheck } from '../gates/check.js';
import { removeCheckouts } from './checkouts.js';
import { keepTree, replaceFolder, workplaceOf } from './folder.js';

// What follows once a loop has stopped running. Each part can be repeated.

/** Commits what a worker's folder holds on its branch. */
async function commitOnBranch(context: WorkContext, loop: Loop, place: Workplace): Promise<void> {
  const { git, branch } = place;
  const from = await forkPointOf(place, loop.work.from);
  await replaceFolder(context, loop, place, from, async ({ tree, changes }) => {
    await keepTree(loop, place, tree);
    // This is what its builder has left, so whatever differs later is a person's edit.
    if (loop.work.tree === undefined) context.registry.loops.update(loop.id, { work: { ...loop.work, tree } });
    if (loop.state === 'cancelled') {
      const { work } = context.registry.loops.get(loop.id);
      context.registry.loops.update(loop.id, { work: { ...work, left: changes.length > 0 ? { from, tree } : null } });
    }
    // The commit of a tree that has passed, or one that a person has made, stays.
    for (const commit of [loop.result, await tipOf(git, branch)])
      if (commit && changes.length > 0 && (await treeOf(git, commit)) === tree)
        return { tree, head: { branch, commit } };
    const message = await masked(context, `Unfinished: ${titleOf(loop)}\n\nLoop: ${loop.id}`, loop);
    return {
      tree,
      head: { branch, commit: changes.length > 0 ? await commitAsMam(git, tree, [from], message) : from },
    };
  });
}

async function putWorktreeAway(context: WorkContext, loop: Loop, branch: string): Promise<void> {
  const { worktrees } = context.registry;
  const { state, outcome, work, isDiscarded } = loop;
  const record = worktrees.find(branch);
  if (!record) return;
  const hasWork = (outcome === null || outcome === 'kept') && !isDiscarded && loop.hasBegun === 1;
  if (hasWork && (await worktreeOf(context, branch)))
    await commitOnBranch(context, loop, await workplaceOf(context, loop));
  if (state === 'needs-person') return endLeftovers(context, purposeOfSetup(branch));
  // The check has passed without the ignored files.
  if (outcome === 'kept') worktrees.save({ ...record, unlanded: null });
  const isEmpty = hasWork && (await findId(gitIn(context), `refs/heads/${branch}`)) === work.from;
  const keepsBranch = hasWork && !isEmpty;
  const { path, stays } = await withBranch(context, branch, undefined, () =>
    removeIfSpare(context, branch, { discard: isDiscarded === 1, keepsBranch: keepsBranch || loop.policy.pr }),
  );
  // The commits of the forge's base may not be on any local branch, and would pass for work.
  if (loop.policy.pr && !keepsBranch && !stays) await discardBranch(context, branch);
  if (stays)
    logLoopStep(
      context,
      loop,
      `the worktree ${path} stays, because ${stays}. \`mam loop cancel ${loop.id} --discard\` removes it`,
    );
}

/** A kept branch has no worktree any more. */
async function discardBranch(context: WorkContext, branch: string): Promise<void> {
  const git = gitIn(context);
  if (await findId(git, `refs/heads/${branch}`)) await git.run('branch', '--delete', '--force', branch);
}

/** Ticks a loop's task in its backlog, or clears the tick of the task that it has undone. */
async function tick(context: WorkContext, loop: Loop): Promise<void> {
  const marked = loop.undoes ? context.registry.loops.find(loop.undoes) : loop;
  if (!marked?.source || !('path' in marked.source)) return;
  try {
    await (await import('../../backlog/sources.js')).markTask(context, marked, !loop.undoes);
  } catch (error) {
    logLoopStep(context, loop, `its task could not be ticked: ${messageOf(error)}`);
  }
}

async function putAway(context: WorkContext, loop: Loop): Promise<void> {
  const { branch, state, cause } = loop;
  if (loop.outcome === 'merged' || loop.outcome === 'answered') await tick(context, loop);
  await stopWorkers(context, loop);
  if (state === 'cancelled' || isOperatorsStop(cause)) {
    const taken = context.registry.attempts
      .ofLoop(loop.id)
      .filter(({ outcome }) => outcome === 'cancelled' || outcome === 'paused');
    await interruptMembers(context, loop, taken);
    await Promise.all([endLeftovers(context, purposeOfCheck(loop)), tidyCleanCheckouts(context)]);
  }
  await removeCheckouts(context, loop);
  await closePrivateFolders(context.env, tenantOfLoop(context, loop.id));
  if (!branch || loop.namedBuilder) return;
  await putWorktreeAway(context, loop, branch);
  if (loop.isDiscarded) await discardBranch(context, branch);
}

/** Stops a loop's workers and puts its work away. What cannot be done is logged, and stays as it is. */
export async function tidy(context: WorkContext, loop: Loop): Promise<void> {
  const { loops } = context.registry;
  try {
    await putAway(context, loop);
  } catch (error) {
    if (context.signal?.aborted) return;
    if (pauseAfterError(error, loop.retries) !== undefined)
      return void loops.update(loop.id, { retries: loop.retries + 1 });
    logLoopStep(context, loop, `it could not be tidied away: ${messageOf(error)}`);
  }
  context.registry.transaction(() => {
    const now = loops.get(loop.id);
    if (now.state !== loop.state || now.isDiscarded !== loop.isDiscarded) return;
    loops.update(loop.id, { isTidy: 1 });
    admit(context);
  });
}
