import type { Loop, LoopCause } from '../../../store/loop-row.js';
import type { WorkContext } from '../../context.js';
import { limitOn } from '../budget.js';
import type { QueueState } from './queue-state.js';
import { queueStateOf } from './queue-state.js';

// How many agents run, and whose. Every caller that changes anything holds a transaction.

export const workersLane = '';

/** These waits are for the user or the forge, so they say nothing about how far building is ahead of landing. */
const parkedCauses: readonly (LoopCause | null)[] = ['base', 'checkout', 'pull-request', 'claimed', 'forge'];

/** A check or a landing that is brief beside the turn before it keeps its slot, or the review would queue behind a new build. */
const slotGrace = { share: 0.03, maxMs: 5000 };

/** Checks and landings use no tokens, and finish what has been paid for. */
export const isAtAgentsStep = ({ step }: Pick<Loop, 'step'>) => step !== 'check' && step !== 'merge';

/**
 * How many agents may run. A worktree, a setup and an agent's start take time in which a slot would do nothing. Where that
 * is much beside a turn, some agents get ready ahead and wait for their job. Otherwise none does, since its base would go stale.
 */
function capacityOf({ registry }: WorkContext, parallel: number): number {
  // Twice the average need, because turns end in bunches.
  const need = 2 * parallel * registry.attempts.usualLeadShare();
  return parallel + (need < 0.5 ? 0 : Math.min(Math.ceil(need), parallel - 1));
}

/** The last tasks have the longest way to go, and so set the end of the run. Their builds go before waiting reviews, unless one slot takes all in order. */
const isLastWave = ({ registry }: WorkContext, parallel: number) =>
  parallel > 1 && !registry.loops.hasMoreReadyThan(parallel, workersLane);

/** Whether another loop of workers may begin. Those that have begun go first, and work that cannot be checked or landed soon would go stale. */
export function hasRoomToBegin(context: WorkContext, { parallel, parallelChecks }: QueueState): boolean {
  const active = context.registry.loops
    .atWork()
    .filter(({ slots, cause }) => slots > 0 || !parkedCauses.includes(cause));
  const isLast = isLastWave(context, parallel);
  const wantsSlot = (loop: (typeof active)[number]) =>
    !loop.isPrepared || (isAtAgentsStep(loop) && !(isLast && loop.step === 'review'));
  const wanted = active.reduce((sum, loop) => sum + (loop.slots || Number(wantsSlot(loop))), 0);
  const mayWait = parallel + (parallelChecks ?? parallel) + (isLast ? parallel - 1 : 0);
  return wanted < capacityOf(context, parallel) && active.filter(({ slots }) => slots === 0).length < mayWait;
}

/** Gives a loop of workers the slots for so many agents, if it is its turn. */
export function takeSlots(context: WorkContext, { id, step, slots: held }: Loop, agents: number): boolean {
  const { loops } = context.registry;
  const { parallel } = queueStateOf(context);
  const buildsFirst = isLastWave(context, parallel);
  const [wanted, all] = [Math.min(agents, parallel), loops.atWork({ buildsFirst })];
  // One that has just been admitted has yet to ask. No slot is kept for it through a setup, which can take minutes.
  const isAboutToAsk = (it: (typeof all)[number]) =>
    buildsFirst && step === 'review' && it.step === 'build' && it.slots === 0 && it.cause === null && !it.hasSetup;
  const ahead = all
    .slice(
      0,
      all.findIndex((it) => it.id === id),
    )
    .filter((it) => (it.cause === 'queue' && it.slots === 0) || isAboutToAsk(it));
  const taken = all.reduce((sum, it) => sum + (it.id === id ? 0 : it.slots), 0);
  const free = capacityOf(context, parallel) - taken - (held > 0 ? 0 : ahead.length);
  const isGranted = wanted <= Math.max(held, free);
  // Two that each held a slot and waited for a second would wait for ever.
  const slots = isGranted ? wanted : 0;
  // Each write makes the supervisor drive every loop again, and so ask this again.
  if (slots !== held) loops.update(id, { slots });
  return isGranted;
}

export const waitsForSlot = (context: WorkContext) => `it waits for one of the ${queueStateOf(context).parallel} slots`;

/** Why a worker that is ready does not get its job yet. Jobs begin in the order of their offers, `parallel` at a time. */
export function holdOn(context: WorkContext, name: string): { cause: 'queue' | 'budget'; reason: string } | undefined {
  const { attempts, loops } = context.registry;
  const open = attempts.openInSlots();
  const index = open.findIndex(({ session, isUntyped }) => session === name && isUntyped);
  const { loop } = open[index] ?? {};
  if (!loop) return undefined;
  const limit = limitOn(context, loops.get(loop));
  if (limit) return { cause: 'budget', reason: limit.reason };
  // A loop's reviewers work side by side, even if they are more than the slots.
  const isCrowded = index >= queueStateOf(context).parallel && open.slice(0, index).some((it) => it.loop !== loop);
  return isCrowded ? { cause: 'queue', reason: waitsForSlot(context) } : undefined;
}

export const freeIdleSlots = ({ registry, clock }: WorkContext) => registry.loops.freeSlots(clock.now(), slotGrace);
