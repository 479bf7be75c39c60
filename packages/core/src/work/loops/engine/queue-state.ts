import { isDeepStrictEqual } from 'node:util';
import { checkWhole } from '../../../platform/limits.js';
import type { LoopCause } from '../../../store/loop-row.js';
import type { WorkContext } from '../../context.js';

const usualParallel = 3;
export const checkParallel = (count: number) => checkWhole(count, 100, `${count} workers cannot run at once.`);

export const stopsUntilHalt = 3;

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
