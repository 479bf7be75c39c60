import { commitAsMam, commitAsUser, treeOf } from '../../../git/commits.js';
import { keepOnRef } from '../../../git/refs.js';
import { gitIn } from '../../../sessions/worktrees/find.js';
import type { CheckResult } from '../../../store/evidence.js';
import type { Loop } from '../../../store/loop-row.js';
import { lastRound } from '../../../store/loop-row.js';
import type { WorkContext } from '../../context.js';
import { blame } from '../engine/decide.js';
import type { LoopRecord } from '../engine/evidence.js';
import { answerTo, questions } from '../engine/evidence.js';
import { endLoop } from '../engine/outcomes.js';
import { callPerson, save, whileCurrent, withRound } from '../engine/record.js';
import type { OnBase } from '../folders/base.js';
import { combine, latestOfBase, moveOnto } from '../folders/base.js';
import { placeOf, refsOfLoop } from '../folders/folder.js';
import { checkBase, checkTree, waitForMending } from '../gates/check-step.js';
import { keepClaim, stopIfWithdrawn } from '../issues/claims.js';
import { hasLostDependency } from '../landed.js';
import { localBranch } from './local.js';
import { messageFor } from './publish.js';
import { pullRequestOf } from './pull-request.js';

// The last step of a loop. It starts again from the top after each thing that it does, and so also after a kill.

/** Gives `proven` once the change has passed the check on the base as that is now. */
async function prove(context: WorkContext, record: LoopRecord, change: OnBase): Promise<'proven' | Loop | undefined> {
  const { loop } = record;
  const { tree, tip, conflicts } = change;
  const { base, check } = loop.policy;
  if (conflicts.length > 0) return moveOnto(context, loop, change, 'conflict');
  if (tree === (await treeOf(gitIn(context), tip)))
    return callPerson(
      context,
      loop,
      'no-change',
      `${base} has this whole change already, so there is nothing to merge`,
    );
  const round = lastRound(loop);
  if (tree !== round.tree && tree !== round.combined?.tree)
    return save(context, loop, { rounds: withRound(loop, { combined: { onto: tip, tree } }) });

  const evidence = answerTo(record, questions.check(loop, tree));
  if (evidence?.passed) return 'proven';
  if (!evidence) {
    if (check !== null) save(context, loop, {}, `${base} has moved, and the check runs on the combined tree`);
    (
      await checkTree(context, loop, await placeOf(context, loop), { onto: tip, tree, what: 'the combined tree' })
    ).record();
    return loop;
  }
  const fault = blame(record, evidence.detail.result as CheckResult, tip);
  if (fault.do === 'check-base') return checkBase(context, loop, fault.commit);
  if (fault.do === 'stop') return callPerson(context, loop, fault.cause, fault.reason);
  if (fault.do === 'leave-red-base' && fault.hasTurnedRed) return waitForMending(context, loop, tip);
  return moveOnto(context, loop, change, 'merge-check-failed', { isBaseRed: fault.do === 'leave-red-base' });
}

export async function land(context: WorkContext, record: LoopRecord): Promise<Loop | undefined> {
  const { loop } = record;
  // A machine that has been asleep may have lost its issue to another.
  if (!(await keepClaim(context, loop, loop.issue?.claim?.state))) return undefined;
  const target = loop.policy.pr ? await pullRequestOf(context, record) : localBranch(context, record);
  const prepared = await target.prepare();
  if (prepared !== 'ready') return prepared;
  const change = await combine(context, loop, await latestOfBase(context, loop));
  const proof = await prove(context, record, change);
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
