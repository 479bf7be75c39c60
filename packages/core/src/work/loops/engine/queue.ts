import { isDeepStrictEqual } from 'node:util';
import { checkWhole } from '../../../platform/limits.js';
import { reviewAttention } from '../../../sessions/ledger/attention.js';
import type { Loop, LoopCause, Policy } from '../../../store/loop-row.js';
import { isUnfinished, notWaiting } from '../../../store/loop-row.js';
import type { WorkContext } from '../../context.js';
import { limitOn } from '../budget.js';
import type { LoopRecord } from './evidence.js';

// Which loops run. Every caller that changes anything holds a transaction.

const usualParallel = 3;
export const checkParallel = (count: number) => checkWhole(count, 100, `${count} loops cannot run at once.`);
const workersLane = '';

/** Causes that the next loop would probably meet too. */
const sharedCauses: readonly (LoopCause | null)[] = [
  'login',
  'billing',
  'model',
  'launch',
  'died',
  'setup',
  'git',
  'base',
];
const stopsUntilHalt = 3;

/** These waits are for the user's checkout or the forge, and need no agent. */
const takesNoPlace = ({ cause, step }: Loop) =>
  (['base', 'checkout', 'pull-request', 'claimed'] as (LoopCause | null)[]).includes(cause) ||
  (cause === 'forge' && step === 'merge');

export interface QueueState {
  parallel: number;
  maxOpenPrs: number;
  /** `down` has paused it. */
  isPaused: boolean;
  /** The cause for which the latest loops have stopped in a row, how many have, and the last one's reason. */
  streak: { cause: LoopCause; count: number; reason: string } | null;
}

const queueFact = 'queue';
/** Set while `run --follow` takes new issues. */
export const followFact = 'follow';

export const queueStateOf = ({ registry }: WorkContext): QueueState => ({
  ...{ parallel: usualParallel, maxOpenPrs: 10, isPaused: false, streak: null },
  ...JSON.parse(registry.fact(queueFact) ?? '{}'),
});

export function changeQueue(context: WorkContext, changes: Partial<QueueState>): void {
  const state = queueStateOf(context);
  if (!isDeepStrictEqual(state, { ...state, ...changes }))
    context.registry.setFact(queueFact, JSON.stringify({ ...state, ...changes }));
}

export const isHalted = ({ streak }: QueueState) => (streak?.count ?? 0) >= stopsUntilHalt;

export function logLoopStep({ registry }: WorkContext, { id, rounds, namedBuilder }: Loop, detail: string): void {
  registry.events.add('loop-step', namedBuilder, { loopId: id, round: rounds.length, detail });
}

/** The loops that take up a lane. A named builder's folder stays taken until the last loop's work there is put away. */
export function occupantsOf({ registry: { loops } }: WorkContext, lane: string): Loop[] {
  const running = loops.inLane(lane, 'running');
  if (lane === workersLane) return running.filter((loop) => !takesNoPlace(loop));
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

export const placesIn = (context: WorkContext, lane: string) =>
  lane === workersLane ? queueStateOf(context).parallel : 1;

export function hasRoomForPullRequest(context: WorkContext): boolean {
  const { open, coming } = context.registry.loops.countPullRequests();
  return open + coming < queueStateOf(context).maxOpenPrs;
}

/** The loop that is to leave the queue now, if one is. Its cost does not grow with the queue. */
export function nextToAdmit(context: WorkContext): string | undefined {
  const { loops } = context.registry;
  const state = queueStateOf(context);
  if (state.isPaused || isHalted(state)) return undefined;
  for (let lane = loops.readyLaneAfter(); lane !== undefined; lane = loops.readyLaneAfter(lane)) {
    const id =
      occupantsOf(context, lane).length < placesIn(context, lane) &&
      loops.firstReadyIn(lane, hasRoomForPullRequest(context));
    if (id) return id;
  }
  return undefined;
}

/** Checks and landings use no tokens, and finish what has been paid for. */
export const isAtAgentsStep = ({ step }: Loop) => step !== 'check' && step !== 'merge';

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

function whyLost({ registry }: WorkContext, { id, state, outcome }: Loop, { merge, pr }: Policy): string | undefined {
  if (state === 'cancelled') return 'was cancelled';
  if (outcome === 'reverted') return 'has been reverted';
  if (outcome === 'merged') return isUnfinished(registry.loops.undoOf(id) ?? { state }) ? 'is being undone' : undefined;
  const isElsewhere = (outcome === 'kept' && (merge || pr)) || (outcome === 'elsewhere' && !pr);
  return isElsewhere ? 'has passed but was not merged here' : undefined;
}

/** The loops that this one comes after, and that have not landed. */
export const awaitedBy = (context: WorkContext, { after, policy }: Loop): LoopRecord['awaited'] =>
  after
    .flatMap((id) => context.registry.loops.find(id) ?? [])
    .flatMap((other) => {
      const lost = whyLost(context, other, policy);
      return lost || other.state !== 'passed' ? { id: other.id, lost } : [];
    });

/** Notes whether a queued loop still waits for another. One that would wait for ever goes on, and then calls a person. */
export function reviewOrder(context: WorkContext, loop: Loop): void {
  const awaited = awaitedBy(context, loop);
  context.registry.loops.update(loop.id, { isReady: awaited.length === 0 || awaited.some(({ lost }) => lost) ? 1 : 0 });
}

export function reviewDependants(context: WorkContext, id: string): void {
  for (const next of context.registry.loops.after(id)) if (next.state === 'queued') reviewOrder(context, next);
}

/** Puts a loop back in the queue, where one that has begun goes first. */
export function requeue(context: WorkContext, loop: Loop, news: string): void {
  const queued = context.registry.loops.update(loop.id, {
    ...notWaiting,
    state: 'queued',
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

/** The operator has stopped it, and so need not be told. */
export const isOperatorsStop = (cause: LoopCause | null) => cause === 'paused' || cause === 'withdrawn';

/** Counts the loops that stop in a row for one cause that is not their own, and halts the queue at the third. */
export function noteStop(context: WorkContext, { state, cause, reason }: Loop): void {
  const before = queueStateOf(context);
  if (state === 'cancelled' || cause === 'dependency' || isOperatorsStop(cause) || isHalted(before)) return;
  if (!cause || !sharedCauses.includes(cause)) {
    changeQueue(context, { streak: null });
    return;
  }
  const streak = { cause, reason: reason ?? '', count: before.streak?.cause === cause ? before.streak.count + 1 : 1 };
  changeQueue(context, { streak });
  if (streak.count === stopsUntilHalt)
    context.registry.events.add('queue-halted', null, { cause, detail: haltReason(streak) });
}

export const haltReason = (streak: QueueState['streak']) =>
  `${stopsUntilHalt} loops in a row have stopped for one cause (${streak?.reason}), so no more start until \`mam up\` or \`mam loop continue\``;

/** Whether the supervisor has anything to do for loops, now or once a place is free. */
export function hasLiveLoops(context: WorkContext): boolean {
  const { loops } = context.registry;
  if (loops.untidyIds().length > 0) return true;
  return (
    !queueStateOf(context).isPaused &&
    (loops.dueIds(Number.MAX_SAFE_INTEGER).length > 0 ||
      loops.forgeDueIds(Number.MAX_SAFE_INTEGER).length > 0 ||
      context.registry.fact(followFact) !== undefined ||
      nextToAdmit(context) !== undefined)
  );
}

/** Whether a loop will get any further without a person. */
export function goesOnByItself(context: WorkContext): boolean {
  const { loops } = context.registry;
  if (!hasLiveLoops(context)) return false;
  if (
    loops.untidyIds().length + loops.forgeDueIds(context.clock.now()).length > 0 ||
    nextToAdmit(context) !== undefined
  )
    return true;
  return loops.inState('running').some(({ isPersonTold }) => !isPersonTold);
}

/** Runs `work`, which stops several loops. The slot that one gives up must not go to the next that is to be stopped. */
export function withoutAdmitting(context: WorkContext, work: () => unknown): void {
  const { isPaused } = queueStateOf(context);
  changeQueue(context, { isPaused: true });
  work();
  changeQueue(context, { isPaused });
  admit(context);
}
