import { messageOf } from '../../platform/errors.js';
import type { Loop } from '../../store/loop-row.js';
import { isUnfinished } from '../../store/loop-row.js';
import type { WorkContext } from '../context.js';
import { logLoopStep, requeue } from '../loops/queue.js';
import { claimStateOf, keepClaim, renewalMs } from './claims.js';
import { connectionOf } from './connect.js';
import { ForgeError } from './forge.js';
import { isForgeFault, pauseAfterFault } from './pace.js';
import { commentOnce, issueNumberOf, markOfComment, noticeOfCancel, noticeOfStop } from './texts.js';

// A loop's business with the forge apart from its steps: its claim, its issue, and the pull request of a loop that has stopped.

const stoppedPollMs = 5 * 60_000;
const retryMs = 30_000;

async function tellIssue(context: WorkContext, loop: Loop, number: number): Promise<void> {
  const { id, state, endedAt, source, outcome, setup } = loop;
  if (endedAt === null || loop.issue?.toldAt === endedAt || source?.kind !== 'label') return;
  const { forge } = await connectionOf(context, loop);
  if (state !== 'passed')
    await commentOnce(
      forge,
      number,
      state === 'cancelled' ? noticeOfCancel(loop) : noticeOfStop(loop),
      markOfComment(id, endedAt),
    );
  // It would otherwise be taken again at once.
  if (state === 'cancelled') await forge.removeLabel(number, source.label);
  // A forge closes it by itself only for a merge into its default branch.
  if (outcome === 'merged' && setup.pr && (await forge.issue(number)).isOpen) await forge.closeIssue(number);
  const { loops } = context.registry;
  loops.update(id, { issue: { ...loops.get(id).issue, toldAt: endedAt } });
}

/** Gives the time after which there is more to do, if there will be. */
async function exchange(context: WorkContext, loop: Loop): Promise<number | undefined> {
  const { registry } = context;
  const [number, pull, state] = [issueNumberOf(loop), loop.pullRequest?.number, claimStateOf(loop)];
  // The claim goes last for a cancelled loop, so that nobody takes the issue while it has its label.
  const hasIssue = await keepClaim(context, loop, state ?? loop.issue?.claim?.state);
  if (number && hasIssue && loop.issue?.claim) await tellIssue(context, loop, number);
  if (hasIssue && !state) await keepClaim(context, registry.loops.get(loop.id), undefined);
  if (!isUnfinished(loop) || !hasIssue) return undefined;
  if (loop.state === 'running') return loop.issue?.claim ? renewalMs : undefined;
  if (!pull || loop.state !== 'needs-person') return undefined;
  if ((await (await connectionOf(context, loop)).forge.pull(pull)).state === 'open') return stoppedPollMs;
  registry.transaction(() => {
    if (registry.loops.stateOf(loop.id) === 'needs-person')
      requeue(context, registry.loops.update(loop.id, { step: 'merge' }), 'its pull request is no longer open');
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
