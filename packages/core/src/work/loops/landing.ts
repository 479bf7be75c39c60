import type { Change } from '../../git/changes.js';
import { changesBetween } from '../../git/changes.js';
import { applyChange, commitAsMam, commitAsUser, contains, tipOf, treeOf } from '../../git/commits.js';
import { GitError } from '../../git/git.js';
import { moveBranch } from '../../git/move-branch.js';
import { messageOf } from '../../platform/errors.js';
import { someOf } from '../../platform/quoting.js';
import type { Workplace } from '../../sessions/worktrees/find.js';
import { gitIn, recordOf } from '../../sessions/worktrees/find.js';
import { settleCutOffMove, withMoves } from '../../sessions/worktrees/moves.js';
import type { Loop } from '../../store/loop-row.js';
import type { WorkContext } from '../context.js';
import { compareWithBase, hasTurnedRed, isRed, rebaseAndSendBack, waitForMending } from './base.js';
import { runCheck } from './check.js';
import { placeOf, rewriteFolder } from './folder.js';
import { draftMessage, withReviewers } from './message.js';
import { endLoop } from './outcomes.js';
import { logLoopStep } from './queue.js';
import { callPerson, lastRound, maxRetries, requireRunning, save, wait, withRound } from './record.js';
import { fingerprintOf, protectedAmong } from './sensitive-files.js';

// The last step of a loop with `merge`. The commit is on record before the base has it, so after a kill the step starts
// again from the top and finds how far it had come.

const lookAgainMs = 2000;

/** The changes to protected files in a loop's latest tree that the operator has yet to approve. */
export async function unapprovedIn(context: WorkContext, loop: Loop): Promise<Change[]> {
  const { from = '', tree = '' } = lastRound(loop);
  const changes = await protectedAmong(context, loop, await changesBetween(gitIn(context), from, tree));
  return fingerprintOf(changes) === loop.known.approved ? [] : changes;
}

export async function stopIfProtected(context: WorkContext, loop: Loop): Promise<Loop | undefined> {
  const unapproved = await unapprovedIn(context, loop);
  if (unapproved.length > 0)
    return callPerson(
      context,
      loop,
      'protected',
      `it has passed, but changes the protected ${someOf(unapproved.map(({ path }) => path))}, and lands only once you let it continue`,
    );
  return undefined;
}

/** The base has the commit, so this holds even if the loop was cancelled a moment ago. */
export async function finishLanding(context: WorkContext, loop: Loop, place: Workplace, commit: string): Promise<Loop> {
  const { registry } = context;
  const { git, branch, base } = place;
  const hasFollowed = await rewriteFolder(context, loop, place, await treeOf(git, commit), commit).then(
    () => true,
    (error) => {
      if (error instanceof GitError && error.isPassing && loop.retries < maxRetries) throw error;
      logLoopStep(context, loop, `the worktree stays as it is: ${messageOf(error)}`);
      return false;
    },
  );
  return registry.transaction(() => {
    if (hasFollowed) registry.worktrees.save({ ...recordOf(context, branch), unlanded: null });
    registry.events.add('merged', loop.namedBuilder, { branch, base, commit, loopId: loop.id });
    const merged = registry.loops.update(loop.id, { rounds: withRound(loop, { outcome: 'merged' }) });
    return endLoop(
      context,
      merged,
      { state: 'passed', outcome: 'merged' },
      `merged into ${base} as ${commit.slice(0, 12)}`,
    );
  });
}

/** Checks the change on a base that has moved. */
export async function checkCombined(
  context: WorkContext,
  loop: Loop,
  place: Workplace,
  tree: string,
  tip: string,
): Promise<Loop | undefined> {
  const message = draftMessage(loop);
  const commit = await commitAsMam(place.git, tree, [tip], message);
  if (loop.setup.check !== null)
    save(context, loop, {}, `${place.base} has moved, and the check runs on the combined tree`);
  const checked = await runCheck(context, loop, place, {
    what: 'the combined tree',
    commit,
    landing: { onto: tip, message },
  });
  const mergeCheck = checked?.result;
  if (!mergeCheck || mergeCheck.passed) {
    const proof = { tree, message: checked?.message ?? message };
    return save(context, loop, { rounds: withRound(loop, { mergeCheck, proof, landing: undefined }) });
  }
  const compared = await compareWithBase(context, loop, place, tip, mergeCheck);
  if (hasTurnedRed(compared, tip)) return waitForMending(context, compared, place, tip);
  const changes = { mergeCheck, isBaseRed: isRed(compared, tip) };
  return rebaseAndSendBack(context, compared, place, { tree, conflicts: [], tip }, 'merge-check-failed', changes);
}

/** Makes the commit that puts the reviewed change on `tip`, once its tree has passed the check. */
async function makeCommit(context: WorkContext, loop: Loop, place: Workplace, tip: string): Promise<Loop | undefined> {
  const { git, base } = place;
  const round = lastRound(loop);
  if (hasTurnedRed(loop, tip)) return waitForMending(context, loop, place, tip);
  const { tree, conflicts } = await applyChange(git, { from: round.from as string, to: round.tree as string }, tip);
  if (conflicts.length > 0) return rebaseAndSendBack(context, loop, place, { tree, conflicts, tip }, 'conflict');
  if (tree === (await treeOf(git, tip)))
    return callPerson(
      context,
      loop,
      'no-change',
      `${base} has this whole change already, so there is nothing to merge`,
    );
  if (round.proof?.tree !== tree) return checkCombined(context, loop, place, tree, tip);
  const commit = await commitAsUser(git, tree, [tip], withReviewers(context, loop, round.proof.message));
  return save(context, loop, { rounds: withRound(loop, { landing: { commit, onto: tip } }) });
}

export async function land(context: WorkContext, loop: Loop): Promise<Loop | undefined> {
  const base = loop.setup.worktree?.base as string;
  const next = context.registry.loops.nextToLand(base);
  // It is looked at after every write to the registry, and all that follows runs git.
  if (loop.cause === 'turn' && next !== loop.id) return wait(context, loop, 'turn', `it lands after ${next}`);
  const place = (await placeOf(context, loop)) as Workplace;
  const { landing, proof } = lastRound(loop);
  await settleCutOffMove(context);
  const tip = await tipOf(place.git, base);
  if (landing && (await contains(place.git, tip, landing.commit)))
    return finishLanding(context, loop, place, landing.commit);

  const stopped = await stopIfProtected(context, loop);
  if (stopped) return stopped;
  if (loop.cause === 'base' && hasTurnedRed(loop, tip)) return waitForMending(context, loop, place, tip);
  if (loop.cause === 'base') return save(context, loop, {}, `${base} has moved`);
  if (next !== loop.id) return wait(context, loop, 'turn', `it lands after ${next}`);
  if (!proof || landing?.onto !== tip) return makeCommit(context, loop, place, tip);

  const moved = await withMoves(context, gitIn(context), Number.POSITIVE_INFINITY, (git) => {
    requireRunning(context, loop);
    return moveBranch(git, { branch: base, from: tip, to: landing.commit }, `mam: loop ${loop.id}`);
  });
  if (moved.is === 'busy')
    return wait(context, loop, 'checkout', `it waits to land, because ${moved.why}`, lookAgainMs);
  if (moved.is === 'in-the-way')
    return callPerson(context, loop, 'uncommitted', `it has passed, but ${moved.why}; commit or move that`);
  if (moved.is === 'overtaken') return loop;
  for (const news of [`it is merged into ${base}`, ...moved.warnings]) logLoopStep(context, loop, news);
  return finishLanding(context, loop, place, landing.commit);
}
