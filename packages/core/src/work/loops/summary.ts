import type { WorkContext } from '../context.js';
import { isHalted, queueStateOf } from './engine/queue.js';

/** The unfinished loops in numbers. */
export interface QueueView {
  running: number;
  queued: number;
  needsPerson: number;
  /** How many loops of workers may run at once. */
  parallel: number;
  /** Why no loop starts, if none does. */
  standstill: 'paused' | 'halted' | null;
}

export function queueOf(context: WorkContext): QueueView {
  const { running, queued, 'needs-person': needsPerson } = context.registry.loops.counts();
  const state = queueStateOf(context);
  return {
    running,
    queued,
    needsPerson,
    parallel: state.parallel,
    standstill: state.isPaused ? 'paused' : isHalted(state) ? 'halted' : null,
  };
}

/** Such as `open loops (3 running, 9 queued)`. */
export function describeQueue({ running, queued, needsPerson }: QueueView): string {
  const parts = [
    needsPerson && `${needsPerson} needing a person`,
    running && `${running} running`,
    queued && `${queued} queued`,
  ];
  return `open loops (${parts.filter(Boolean).join(', ')})`;
}
