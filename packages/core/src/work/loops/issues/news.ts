import { messageOf } from '../../../platform/errors.js';
import type { Loop } from '../../../store/loop-row.js';
import { isUnfinished } from '../../../store/loop-row.js';
import type { WorkContext } from '../../context.js';
import { connectionOf } from '../../forge/connect.js';
import { ForgeError } from '../../forge/forge.js';
import { isForgeFault, pauseAfterFault } from '../../forge/pace.js';
import { isOperatorsStop } from '../engine/halting.js';
import { endLoop } from '../engine/outcomes.js';
import { logLoopStep, requeue } from '../engine/queue.js';
import { readRecord } from '../engine/record.js';
import { issueNumberOf } from '../gates/message.js';
import { withPull } from '../landing/push.js';
import { claimStateOf, keepClaim, renewalMs, stopIfWithdrawn } from './claims.js';
import { commentOnce, markOfComment, noticeOfAnswer, noticeOfCancel, noticeOfStop } from './texts.js';

// A loop's business with the forge apart from its steps: its claim, its issue, and the pull request of a loop that has stopped.

const stoppedPollMs = 5 * 60_000;
const retryMs = 30_000;

async function tellIssue(context: WorkContext, loop: Loop, number: number): Promise<void> {
  const { id, state, endedAt, source, outcome, policy } = loop;
  if (endedAt === null || isOperatorsStop(loop.cause) || loop.issue?.toldAt === endedAt || source?.kind !== 'label')
    return;
  const { forge } = await connectionOf(context, loop);
  if (state !== 'passed')
    await commentOnce(
      forge,
      number,
      state === 'cancelled' ? noticeOfCancel(loop) : noticeOfStop(loop),
      markOfComment(id, endedAt),
    );
  if (outcome === 'answered')
    await commentOnce(forge, number, noticeOfAnswer(readRecord(context, loop)), markOfComment(id, endedAt));
  // It would otherwise be taken again at once.
  if (state === 'cancelled') await forge.removeLabel(number, source.label);
  // A forge closes it by itself only for a merge into its default branch.
  if (outcome === 'merged' && policy.pr && (await forge.issue(number)).isOpen) await forge.closeIssue(number);
  const { loops } = context.registry;
  loops.update(id, { issue: { ...loops.get(id).issue, toldAt: endedAt } });
}

/** Gives the time after which there is more to do, if there will be. */
async function exchange(context: WorkContext, loop: Loop): Promise<number | undefined> {
  const { registry } = context;
  const [number, pull, state] = [issueNumberOf(loop), loop.pullRequest?.number, claimStateOf(loop)];
  // It was cancelled while the forge could not be reached.
  if (pull && loop.state === 'cancelled' && loop.pullRequest?.queue)
    await (await connectionOf(context, loop)).forge.dequeue(pull);
  // The claim goes last for a cancelled loop, so that nobody takes the issue while it has its label.
  const hasIssue = await keepClaim(context, loop, state ?? loop.issue?.claim?.state);
  if (number && hasIssue && loop.issue?.claim) await tellIssue(context, loop, number);
  if (hasIssue && !state) await keepClaim(context, registry.loops.get(loop.id), undefined);
  if (!isUnfinished(loop) || !hasIssue) return undefined;
  // The merge of its pull request closes the issue too, which only the landing can tell apart.
  if (loop.state === 'running' && !pull && loop.hasBegun) await stopIfWithdrawn(context, loop);
  if (loop.state === 'running') return loop.issue?.claim ? renewalMs : undefined;
  if (!pull || loop.state !== 'needs-person') return undefined;
  const { state: pullState, url } = await (await connectionOf(context, loop)).forge.pull(pull);
  if (pullState === 'open') return stoppedPollMs;
  registry.transaction(() => {
    const now = registry.loops.get(loop.id);
    if (now.state !== 'needs-person') return;
    if (pullState === 'closed') endLoop(context, now, { state: 'cancelled' }, `${url} was closed`);
    else if (!now.pullRequest?.isMerged)
      requeue(context, registry.loops.update(loop.id, withPull(now, { isMerged: true })), `${url} has been merged`);
  });
  return undefined;
}

export async function tendForge(context: WorkContext, loop: Loop): Promise<void> {
  const { registry, clock } = context;
  const ms = await exchange(context, loop).catch((error) => {
    if (!isForgeFault(error)) logLoopStep(context, loop, `the forge could not be told: ${messageOf(error)}`);
    // An issue that has been deleted will never take its comment.
    const isHopeless = error instanceof ForgeError && [404, 410].includes(error.status) && !isUnfinished(loop);
    return isHopeless
      ? undefined
      : Math.max(retryMs, pauseAfterFault(error, clock.now(), clock.now() - (loop.endedAt ?? clock.now())));
  });
  registry.transaction(() => {
    const now = registry.loops.get(loop.id);
    const hasChanged = now.state !== loop.state && now.state !== 'running';
    registry.loops.update(loop.id, { forgeAt: hasChanged ? clock.now() : ms === undefined ? null : clock.now() + ms });
  });
}
