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
export const checkParallel = (count: number) => checkWhole(count, 100, `${count} workers cannot run at once.`);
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

/** These waits are for the user or the forge, so they say nothing about how far building is ahead of landing. */
const parkedCauses: readonly (LoopCause | null)[] = ['base', 'checkout', 'pull-request', 'claimed', 'forge'];

/** A check or a landing that is brief beside the turn before it keeps its slot, or the review would queue behind a new build. */
const slotGrace = { share: 0.03, maxMs: 5000 };
const probePauseMs = 5 * 60_000;

export interface QueueState {
  parallel: number;
  /** `null` until the user chooses. */
  parallelChecks: number | null;
  maxOpenPrs: number;
  /** `down` has paused it. */
  isPaused: boolean;
  /** The cause for which the latest loops have stopped in a row, how many have, and the last one's reason. */
  streak: {
    cause: LoopCause;
    count: number;
    reason: string;
    /** Once it has halted the queue: when one of those loops is next let go on, to see whether the fault has passed, and which one is. */
    probeAt?: number;
    probe?: string;
  } | null;
}

const queueFact = 'queue';
/** Set while `run --follow` takes new issues. */
export const followFact = 'follow';

export const queueStateOf = ({ registry }: WorkContext): QueueState => ({
  ...{ parallel: usualParallel, parallelChecks: null, maxOpenPrs: 10, isPaused: false, streak: null },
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

/** The last tasks have the longest way to go, and so set the end of the run. Their builds go before waiting reviews, unless one slot takes all in order. */
const isLastWave = ({ registry }: WorkContext, parallel: number) =>
  parallel > 1 && !registry.loops.hasMoreReadyThan(parallel, workersLane);

/** Whether another loop of workers may begin. Those that have begun go first, and work that cannot be checked or landed soon would go stale. */
function hasRoomToBegin(context: WorkContext, { parallel, parallelChecks }: QueueState): boolean {
  const active = context.registry.loops
    .atWork()
    .filter(({ slots, cause }) => slots > 0 || !parkedCauses.includes(cause));
  const isLast = isLastWave(context, parallel);
  const wantsSlot = (loop: (typeof active)[number]) =>
    !loop.isPrepared || (isAtAgentsStep(loop) && !(isLast && loop.step === 'review'));
  const wanted = active.reduce((sum, loop) => sum + (loop.slots || Number(wantsSlot(loop))), 0);
  const mayWait = parallel + (parallelChecks ?? parallel) + (isLast ? parallel - 1 : 0);
  return wanted < parallel && active.filter(({ slots }) => slots === 0).length < mayWait;
}

/** Gives a loop of workers the slots for so many agents, if it is its turn. The caller holds a transaction. */
export function takeSlots(context: WorkContext, { id, step, slots: held }: Loop, agents: number): boolean {
  const { loops } = context.registry;
  const { parallel } = queueStateOf(context);
  const buildsFirst = isLastWave(context, parallel);
  const [wanted, all] = [Math.min(agents, parallel), loops.atWork({ buildsFirst })];
  // One that has just been admitted has yet to ask. No slot is kept for it through a set-up, which can take minutes.
  const isAboutToAsk = (it: (typeof all)[number]) =>
    buildsFirst && step === 'review' && it.step === 'build' && it.slots === 0 && it.cause === null && !it.hasSetup;
  const ahead = all
    .slice(
      0,
      all.findIndex((it) => it.id === id),
    )
    .filter((it) => it.cause === 'queue' || isAboutToAsk(it));
  const free =
    parallel - all.reduce((sum, it) => sum + (it.id === id ? 0 : it.slots), 0) - (held > 0 ? 0 : ahead.length);
  const isGranted = wanted <= Math.max(held, free);
  // Two that each held a slot and waited for a second would wait for ever.
  loops.update(id, { slots: isGranted ? wanted : 0 });
  admit(context);
  return isGranted;
}

export const freeIdleSlots = ({ registry, clock }: WorkContext) => registry.loops.freeSlots(clock.now(), slotGrace);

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

/** Checks and landings use no tokens, and finish what has been paid for. */
export const isAtAgentsStep = ({ step }: Pick<Loop, 'step'>) => step !== 'check' && step !== 'merge';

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
  changeQueue(context, { streak: { ...streak, probeAt: context.clock.now() + probePauseMs } });
  if (streak.count === stopsUntilHalt)
    context.registry.events.add('queue-halted', null, { cause, detail: haltReason(streak) });
}

export const haltReason = (streak: QueueState['streak']) =>
  `${stopsUntilHalt} loops in a row have stopped for one cause (${streak?.reason}), so no more start. mam retries one every 5 minutes, and \`mam up\` at once`;

/** Lets one of the loops go on that have halted the queue, if that is due. Gives its id. The caller holds a transaction. */
export function chooseProbe(context: WorkContext): Loop | undefined {
  const { streak } = queueStateOf(context);
  const { loops } = context.registry;
  if (!streak || !isProbeDue(context)) return undefined;
  const isBusy = ['running', 'queued'].includes(loops.stateOf(streak.probe ?? '') ?? '');
  const probe = isBusy ? undefined : loops.inState('needs-person').findLast(({ cause }) => cause === streak.cause);
  // With none of them left, the next loop is the probe.
  changeQueue(context, {
    streak:
      isBusy || probe
        ? { ...streak, probe: probe?.id ?? streak.probe, probeAt: context.clock.now() + probePauseMs }
        : null,
  });
  return probe;
}

export function isProbeDue(context: WorkContext): boolean {
  const state = queueStateOf(context);
  return isHalted(state) && !state.isPaused && context.clock.now() >= (state.streak?.probeAt ?? 0);
}

/** Whether the run's first flaky check has yet to be traced to a commit. That waits until its loop no longer runs. */
export function isTraceDue({ registry }: WorkContext): boolean {
  const flakes = registry.runs.latest()?.flakes;
  return Boolean(flakes && flakes.trace === undefined && registry.loops.stateOf(flakes.loop) !== 'running');
}

/** Whether the supervisor has anything to do for loops, now or once a place is free. */
export function hasLiveLoops(context: WorkContext): boolean {
  const { loops } = context.registry;
  if (loops.untidyIds().length > 0) return true;
  return (
    !queueStateOf(context).isPaused &&
    (isHalted(queueStateOf(context)) ||
      isTraceDue(context) ||
      context.registry.plans.due().length > 0 ||
      loops.dueIds(Number.MAX_SAFE_INTEGER).length > 0 ||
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
    loops.untidyIds().length + context.registry.plans.due().length + loops.forgeDueIds(context.clock.now()).length >
      0 ||
    nextToAdmit(context) !== undefined
  )
    return true;
  const running = loops.inState('running');
  // One that waits for a slot or for its turn is only as lively as the others.
  const active = running.filter(({ cause }) => cause !== 'queue' && cause !== 'turn');
  return isTraceDue(context) || (active.length > 0 ? active : running).some(({ isPersonTold }) => !isPersonTold);
}

/** Runs `work`, which stops several loops. The slot that one gives up must not go to the next that is to be stopped. */
export function withoutAdmitting(context: WorkContext, work: () => unknown): void {
  const { isPaused } = queueStateOf(context);
  changeQueue(context, { isPaused: true });
  work();
  changeQueue(context, { isPaused });
  admit(context);
}
