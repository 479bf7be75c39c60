import type { WorkContext } from '../context.js';
import { isHalted, queueStateOf } from './engine/queue-state.js';
import { isAtAgentsStep } from './engine/slots.js';

/** The unfinished loops in numbers. */
export interface QueueView {
  running: number;
  queued: number;
  needsPerson: number;
  /** How many workers may run at once, and how many do. */
  parallel: number;
  working: number;
  /** Of the running loops of workers, those at their check and those in line to land. */
  checking: number;
  landing: number;
  /** Why no loop starts, if none does. */
  standstill: 'paused' | 'halted' | null;
}

export function queueOf(context: WorkContext): QueueView {
  const { running, queued, 'needs-person': needsPerson } = context.registry.loops.counts();
  const state = queueStateOf(context);
  const atWork = running > 0 ? context.registry.loops.atWork() : [];
  const at = (step: string) => atWork.filter((loop) => loop.step === step).length;
  const slots = atWork.reduce(
    (sum, loop) => sum + (isAtAgentsStep(loop) && loop.cause !== 'queue' ? loop.slots : 0),
    0,
  );
  return {
    running,
    queued,
    needsPerson,
    parallel: state.parallel,
    // An agent that is getting ready ahead has a slot too.
    working: Math.min(state.parallel, slots),
    checking: at('check'),
    landing: at('merge'),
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
