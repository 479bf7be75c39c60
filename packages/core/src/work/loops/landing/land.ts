import { commitAsMam, commitAsUser, treeOf } from '../../../git/commits.js';
import { keepOnRef } from '../../../git/refs.js';
import { gitIn } from '../../../sessions/worktrees/find.js';
import type { Loop } from '../../../store/loop-row.js';
import { lastRound } from '../../../store/loop-row.js';
import type { WorkContext } from '../../context.js';
import { blame } from '../engine/blame.js';
import type { LoopRecord } from '../engine/evidence.js';
import { answerTo, questions } from '../engine/evidence.js';
import { endLoop } from '../engine/outcomes.js';
import { callPerson, save, wait, whileCurrent, withRound } from '../engine/record.js';
import { combine, latestOfBase, moveOnto } from '../folders/base.js';
import { placeOf, refsOfLoop } from '../folders/folder.js';
import { checkBase, checkTree, waitForMending } from '../gates/check-step.js';
import { keepClaim, stopIfWithdrawn } from '../issues/claims.js';
import { hasLostDependency } from '../landed.js';
import { localBranch } from './local.js';
import { messageFor } from './publish.js';
import { pullRequestOf } from './pull-request.js';
import type { Stacked, Target } from './target.js';

// The last step of a loop. It starts again from the top after each thing that it does, and so also after a kill.

const shiftPollMs = 500;

const waitForTurn = (context: WorkContext, loop: Loop, { ahead }: Stacked, what: string) =>
  wait(
    context,
    loop,
    'turn',
    `${what} on top of ${ahead.length === 1 ? 'the change' : 'the changes'} ahead of it, and lands after ${ahead.at(-1)}`,
  );

/** Takes a loop out of the stack, or puts it back, for those behind it. Gives nothing if it stands so already. */
function markRed(context: WorkContext, loop: Loop, isRed: boolean): Loop | undefined {
  const { turn } = loop;
  if (!turn?.stacked || (turn.stacked.state === 'red') === isRed) return undefined;
  return save(context, loop, { turn: { ...turn, stacked: { ...turn.stacked, state: isRed ? 'red' : 'open' } } });
}

/** Checks the combined tree, unless the stack shifts first. */
async function checkCombined(context: WorkContext, record: LoopRecord, target: Target, change: Stacked): Promise<Loop> {
  const { loop } = record;
  const { tree, tip, ahead } = change;
  const isOwn = tree === lastRound(loop).tree;
  const what = isOwn ? 'its own tree' : 'the combined tree';
  const why =
    ahead.length > 0
      ? `${ahead.length} ${ahead.length === 1 ? 'change is' : 'changes are'} ahead of it`
      : isOwn
        ? 'it lands before the changes with which it was checked'
        : `${loop.policy.base} has moved`;
  if (loop.policy.check !== null) save(context, loop, {}, `${why}, and the check runs on ${what}`);
  const shifted = new AbortController();
  const watcher = setInterval(
    () =>
      target.hasShifted(change).then(
        (has) => has && shifted.abort(),
        () => undefined,
      ),
    shiftPollMs,
  );
  const checking = context.forOperation(AbortSignal.any([shifted.signal, ...(context.signal ? [context.signal] : [])]));
  try {
    (
      await checkTree(checking, record, await placeOf(context, loop), {
        onto: tip,
        tree,
        what,
        urgency: 'landing',
      })
    ).record();
  } catch (error) {
    if (!shifted.signal.aborted) throw error;
  } finally {
    clearInterval(watcher);
  }
  return loop;
}

/** The combined tree has failed on a commit that the base has. */
async function afterFailure(
  context: WorkContext,
  record: LoopRecord,
  target: Target,
  change: Stacked,
): Promise<Loop | undefined> {
  const { loop } = record;
  const fault = blame(record, change.tree, change.tip, context.clock.now());
  if (fault.do === 'check') return checkCombined(context, record, target, change);
  if (fault.do === 'check-base') return checkBase(context, record, fault.commit);
  if (fault.do === 'stop') return callPerson(context, loop, fault.cause, fault.reason);
  const tip = await latestOfBase(context, loop);
  if (fault.do === 'send-back') return moveOnto(context, loop, await combine(context, loop, tip), 'merge-check-failed');
  // Someone may have mended the base.
  if (tip !== change.tip) return markRed(context, loop, false) ?? loop;
  if (fault.why !== 'from-the-start') return waitForMending(context, loop, tip, fault.why);
  return moveOnto(context, loop, change, 'merge-check-failed', { isBaseRed: true });
}

/** Gives `proven` once the change is next, and has passed the check as exactly the tree that it will give. */
async function prove(
  context: WorkContext,
  record: LoopRecord,
  target: Target,
  change: Stacked,
): Promise<'proven' | Loop | undefined> {
  const { loop } = record;
  const { tree, tip, conflicts, ahead } = change;
  const isNext = ahead.length === 0;
  if (!isNext && loop.turn?.stacked?.state === 'conflict') return waitForTurn(context, loop, change, 'it conflicts');
  if (conflicts.length > 0) return moveOnto(context, loop, change, 'conflict');
  if (isNext && tree === (await treeOf(gitIn(context), tip)))
    return callPerson(
      context,
      loop,
      'no-change',
      `${loop.policy.base} has this whole change already, so there is nothing to merge`,
    );
  const round = lastRound(loop);
  if (tree !== round.tree && tree !== round.combined?.tree)
    return save(context, loop, { rounds: withRound(loop, { combined: { tree } }) });

  const evidence = answerTo(record, questions.check(loop, tree));
  if (!evidence) return markRed(context, loop, false) ?? checkCombined(context, record, target, change);
  const marked = markRed(context, loop, !evidence.passed);
  if (marked) return marked;
  // Whose fault a failure is shows only once those ahead have landed, or have left.
  if (!isNext) return waitForTurn(context, loop, change, evidence.passed ? 'it has passed' : 'it has failed');
  return evidence.passed ? 'proven' : afterFailure(context, record, target, change);
}

export async function land(context: WorkContext, record: LoopRecord): Promise<Loop | undefined> {
  const { loop } = record;
  // A machine that has been asleep may have lost its issue to another.
  if (!(await keepClaim(context, loop, loop.issue?.claim?.state))) return undefined;
  const target = loop.policy.pr ? await pullRequestOf(context, record) : localBranch(context, record);
  const prepared = await target.prepare();
  if (prepared !== 'ready') return prepared;
  const change = await target.stack();
  if (!change || 'id' in change) return change;
  const proof = await prove(context, record, target, change);
  if (proof !== 'proven') return proof;
  return (await hasLostDependency(context, loop))
    ? loop
    : ((await stopIfWithdrawn(context, loop)) ?? target.merge(change));
}

/** Ends a loop that does not merge. Its commit is what a later loop builds on, and what a worker's branch gets. */
export async function keep(context: WorkContext, record: LoopRecord): Promise<Loop> {
  const { loop } = record;
  const { id, branch, namedBuilder, rounds } = loop;
  const { from = '', tree = '' } = lastRound(loop);
  const git = gitIn(context);
  const result =
    branch &&
    (await (namedBuilder ? commitAsMam : commitAsUser)(git, tree, [from], await messageFor(context, record, tree)));
  if (result) await keepOnRef(git, `${refsOfLoop(id)}/${rounds.length}`, tree, [result], 'The tree that has passed');
  const reason = `the tree ${tree.slice(0, 12)} has passed${namedBuilder ? '' : `, and is kept on ${branch}`}`;
  return whileCurrent(context, loop, () =>
    endLoop(
      context,
      save(context, loop, { result, rounds: withRound(loop, { outcome: 'passed' }) }),
      { state: 'passed', outcome: 'kept' },
      reason,
    ),
  );
}
