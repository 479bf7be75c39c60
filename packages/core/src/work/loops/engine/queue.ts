import { reviewAttention } from '../../../sessions/ledger/attention.js';
import type { Loop, Policy } from '../../../store/loop-row.js';
import { isUnfinished, notWaiting } from '../../../store/loop-row.js';
import type { WorkContext } from '../../context.js';
import { limitOn } from '../budget.js';
import type { LoopRecord } from './evidence.js';
import { changeQueue, isHalted, queueStateOf } from './queue-state.js';
import { hasRoomToBegin, isAtAgentsStep, workersLane } from './slots.js';

// Which loops run. Every caller that changes anything holds a transaction.

export function logLoopStep({ registry }: WorkContext, { id, rounds, namedBuilder }: Loop, detail: string): void {
  registry.events.add('loop-step', namedBuilder, { loopId: id, round: rounds.length, detail });
}

/** The loops that take up a named builder's lane. Its folder stays taken until the last loop's work there is put away. */
export function occupantsOf({ registry: { loops } }: WorkContext, lane: string): Loop[] {
  const running = loops.inLane(lane, 'running');

  const untidy = loops
    .untidyIds()
    .map((id) => loops.get(id))
    .filter((loop) => loop.lane === lane);
  // What lies in a checkout of the user's cannot be set aside.
  const parked = [...loops.inLane(lane, 'needs-person'), ...loops.heldIn(lane)].filter(
    ({ hasBegun, branch }) => hasBegun && branch === null,
  );
  return [...running, ...untidy, ...parked];
}

export function hasRoomForPullRequest(context: WorkContext): boolean {
  const { open, coming } = context.registry.loops.countPullRequests();
  return open + coming < queueStateOf(context).maxOpenPrs;
}

/** The loop that is to leave the queue now, if one is. Its cost does not grow with the queue. */
export function nextToAdmit(context: WorkContext): string | undefined {
  const { loops } = context.registry;
  const state = queueStateOf(context);
  if (state.isPaused) return undefined;
  if (isHalted(state)) {
    const probe = loops.find(state.streak?.probe ?? '');
    return probe?.state === 'queued' &&
      probe.isReady &&
      (probe.lane === workersLane || occupantsOf(context, probe.lane).length === 0)
      ? probe.id
      : undefined;
  }
  for (let lane = loops.readyLaneAfter(); lane !== undefined; lane = loops.readyLaneAfter(lane)) {
    const id =
      (lane === workersLane ? hasRoomToBegin(context, state) : occupantsOf(context, lane).length === 0) &&
      loops.firstReadyIn(lane, hasRoomForPullRequest(context));
    if (id) return id;
  }
  return undefined;
}

/** Gives each free place to the loop whose turn it is. One that is over its budget steps aside. */
export function admit(context: WorkContext): void {
  const { loops } = context.registry;
  for (let id = nextToAdmit(context); id; id = nextToAdmit(context)) {
    const loop = loops.get(id);
    const isHeld = isAtAgentsStep(loop) && limitOn(context, loop);
    const { namedBuilder } = loops.update(id, isHeld ? { isReady: 0 } : { ...notWaiting, state: 'running' });
    if (namedBuilder) reviewAttention(context, namedBuilder);
  }
}

function whyLost(
  { registry }: WorkContext,
  { id, state, outcome }: Pick<Loop, 'id' | 'state' | 'outcome'>,
  { merge, pr }: Policy,
): string | undefined {
  if (state === 'cancelled') return 'was cancelled';
  if (outcome === 'reverted') return 'has been reverted';
  if (outcome === 'merged') return isUnfinished(registry.loops.undoOf(id) ?? { state }) ? 'is being undone' : undefined;
  const isElsewhere = (outcome === 'kept' && (merge || pr)) || (outcome === 'elsewhere' && !pr);
  return isElsewhere ? 'has passed but was not merged here' : undefined;
}

/** The loops that this one comes after, and that have not landed. */
export const awaitedBy = (context: WorkContext, { id, after, policy }: Loop): LoopRecord['awaited'] =>
  (after.length > 0 ? context.registry.loops.notLandedBefore(id) : []).flatMap((other) => {
    const lost = whyLost(context, other, policy);
    return lost || other.state !== 'passed' ? { id: other.id, lost } : [];
  });

/** Notes whether a queued loop still waits for another. One that would wait for ever goes on, and then calls a person. */
export function reviewOrder(context: WorkContext, loop: Loop): void {
  const awaited = awaitedBy(context, loop);
  context.registry.loops.setReady(loop.id, awaited.length === 0 || awaited.some(({ lost }) => lost));
}

export function reviewDependants(context: WorkContext, id: string): void {
  for (const next of context.registry.loops.after(id)) if (next.state === 'queued') reviewOrder(context, next);
}

/** Puts a loop back in the queue, where one that has begun goes first. */
export function requeue(context: WorkContext, loop: Loop, news: string): void {
  const queued = context.registry.loops.update(loop.id, {
    ...notWaiting,
    state: 'queued',
    slots: 0,
    turn: null,
    passedAt: null,
    isPrepared: 0,
    isTidy: 1,
    retries: 0,
    endedAt: null,
    forgeAt: loop.issue ? context.clock.now() : null,
  });
  logLoopStep(context, queued, news);
  reviewOrder(context, queued);
  admit(context);
  if (loop.namedBuilder) reviewAttention(context, loop.namedBuilder);
}

/** Runs `work`, which stops several loops. The slot that one gives up must not go to the next that is to be stopped. */
export function withoutAdmitting(context: WorkContext, work: () => unknown): void {
  const { isPaused } = queueStateOf(context);
  changeQueue(context, { isPaused: true });
  work();
  changeQueue(context, { isPaused });
  admit(context);
}
