import { treeOf } from '../../../git/commits.js';
import { messageOf } from '../../../platform/errors.js';
import type { Workplace } from '../../../sessions/worktrees/find.js';
import { recordOf } from '../../../sessions/worktrees/find.js';
import type { Loop } from '../../../store/loop-row.js';
import type { WorkContext } from '../../context.js';
import { endLoop } from '../engine/outcomes.js';
import { logLoopStep } from '../engine/queue.js';
import { withRound } from '../engine/record.js';
import { pauseAfterError } from '../engine/retries.js';
import type { OnBase } from '../folders/base.js';
import { rewriteFolder, workplaceOf } from '../folders/folder.js';
import { noteReverted } from '../landed.js';

export interface Stacked extends OnBase {
  /** The loops that must land first. With none, `tip` is a commit that the base has. */
  ahead: string[];
}

/** Where a change that has passed goes: a local branch, or a pull request. As in an action, no loop means a wait. */
export interface Target {
  /** Settles what was cut off, and sees to whatever comes before the merge. Gives `ready` once only that is left. */
  prepare(): Promise<'ready' | Loop | undefined>;
  /** Gives the change as it is to be checked. For a loop that is not next, that lies on the changes ahead of it. */
  stack(): Promise<Stacked | Loop | undefined>;
  /** Says whether the change is no longer stacked like that, so that its check is in vain. */
  hasShifted(change: Stacked): Promise<boolean>;
  /** Makes `tree`, which is the change on the base's commit `tip`, the base's. */
  merge(change: OnBase): Promise<Loop | undefined>;
}

/** The base has the commit, so this holds even if the loop was stopped a moment ago. */
export async function finishLanding(context: WorkContext, loop: Loop, commit: string): Promise<Loop> {
  const { loops, worktrees, events } = context.registry;
  const [branch, base] = [loop.branch as string, loop.policy.base as string];
  const follow = async (place: Workplace) =>
    rewriteFolder(context, loop, place, await treeOf(place.git, commit), commit);
  const hasFollowed = await workplaceOf(context, loop)
    .then(follow)
    .then(
      () => true,
      (error) => {
        if (pauseAfterError(error, loop.retries) !== undefined) throw error;
        logLoopStep(context, loop, `the worktree stays as it is: ${messageOf(error)}`);
        return false;
      },
    );
  return context.registry.transaction(() => {
    if (hasFollowed) worktrees.save({ ...recordOf(context, branch), unlanded: null });
    events.add('merged', loop.namedBuilder, { branch, base, commit, loopId: loop.id });
    const merged = loops.update(loop.id, {
      rounds: withRound(loop, { outcome: 'merged' }),
      result: commit,
      publishing: null,
    });
    if (loop.undoes) noteReverted(context, loop.undoes, `the loop ${loop.id} has undone it, as ${commit.slice(0, 12)}`);
    return endLoop(
      context,
      merged,
      { state: 'passed', outcome: 'merged' },
      `merged into ${base} as ${commit.slice(0, 12)}`,
    );
  });
}
