import { systemClock } from '../../../platform/clock.js';
import { MamError } from '../../../platform/errors.js';
import type { Lock } from '../../../platform/lock.js';
import { tryLock, withLock } from '../../../platform/lock.js';
import type { Loop, Policy } from '../../../store/loop-row.js';
import type { WorkContext } from '../../context.js';
import { queueStateOf } from '../engine/queue-state.js';

// `parallel-checks` caps the setups and checks that run at once. Lock files count them, so the cap holds across processes.

/** What waits for a slot, most urgent first. */
const urgencies = ['landing', 'check', 'setup', 'proof', 'trace'] as const;

export type Urgency = (typeof urgencies)[number];

interface Waiter {
  workspace: string;
  rank: number[];
  /** How many of the slots it may use. */
  size: number;
}

const waiters = new Set<Waiter>();

const pollMs = 40;

const isBefore = (first: Waiter, second: Waiter) =>
  first.workspace === second.workspace &&
  (first.rank.map((value, index) => value - (second.rank[index] as number)).find(Boolean) ?? 0) < 0;

/** Only in a sandbox with a network of its own, and no grant that leads out of it, can one check not disturb another. */
const sharesPorts = ({ sandbox }: Pick<Policy, 'sandbox'>) =>
  process.platform !== 'linux' ||
  !sandbox?.check ||
  sandbox.ports.length > 0 ||
  sandbox.network.some((host) => host.includes(':'));

/** Beside a quicker check, what mam itself does around it is most of the cost. */
export const isLongCheck = (ms: number) => ms >= 2000;

/** A check that has taken so many times its usual time probably hangs. */
export const timesUsual = 3;

/** One run with idle cores ends it, so a check that only waits is not held back by a moment's load. */
const fullLoad = { share: 0.8, runs: 3 };

/** Checks that keep every core busy gain nothing side by side. In turns, the first review begins sooner, and no test times out for lack of a core. */
function fillsCores({ registry, clock }: WorkContext, { check }: Pick<Policy, 'check'>, waitingSince: number): boolean {
  const runs = registry.evidence.lastPassesOf(check, fullLoad.runs);
  const [last] = runs;
  if (!last || runs.some(({ ms, load }) => !isLongCheck(ms) || load < fullLoad.share)) return false;
  // One that hangs must not hold up the others.
  return clock.now() - Math.max(waitingSince, last.at) < timesUsual * last.ms;
}

export function checksAtOnce(
  context: WorkContext,
  policy: Pick<Policy, 'sandbox' | 'check'>,
  waitingSince = context.clock.now(),
): number {
  const { parallel, parallelChecks } = queueStateOf(context);
  return parallelChecks ?? (sharesPorts(policy) || fillsCores(context, policy, waitingSince) ? 1 : parallel);
}

/** Setups fill the slots from the last, which leaves the first to checks that must take turns. */
function firstFree({ paths }: WorkContext, size: number, isFromLast: boolean): Lock | undefined {
  for (let index = 0; index < size; index++) {
    const lock = tryLock(paths.lock(`slot-${isFromLast ? size - index : index + 1}`));
    if (lock) return lock;
  }
  return undefined;
}

/** Runs `work` once a slot is free, and nothing more urgent waits for one. Without an urgency, the caller has one already. */
export async function withCheckSlot<T>(
  context: WorkContext,
  loop: Pick<Loop, 'policy'> & Partial<Loop>,
  urgency: Urgency | null,
  work: () => Promise<T>,
): Promise<T> {
  if (urgency === null) return work();
  const { clock, paths, signal } = context;
  const since = clock.now();
  const waiter = {
    workspace: paths.workspace,
    size: 0,
    rank: [urgencies.indexOf(urgency), loop.turn?.at ?? since],
  };
  const tryTake = () => {
    const { parallel, parallelChecks } = queueStateOf(context);
    waiter.size = urgency === 'setup' ? (parallelChecks ?? parallel) : checksAtOnce(context, loop.policy, since);
    // One that can use fewer slots holds up no other.
    const isNext = ![...waiters].some((other) => isBefore(other, waiter) && other.size >= waiter.size);
    return isNext ? firstFree(context, waiter.size, urgency === 'setup') : undefined;
  };
  waiters.add(waiter);
  let lock: Lock | undefined;
  try {
    for (lock = tryTake(); !lock; lock = tryTake()) {
      await systemClock.sleep(pollMs, signal);
      if (signal?.aborted) throw new MamError('aborted', 'The wait for a slot was ended.', 'Run the command again.');
    }
  } finally {
    waiters.delete(waiter);
  }
  return withLock(lock, work);
}
