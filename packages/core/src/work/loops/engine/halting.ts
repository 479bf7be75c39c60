import type { Loop, LoopCause } from '../../../store/loop-row.js';
import type { WorkContext } from '../../context.js';
import type { QueueState } from './queue-state.js';
import { changeQueue, isHalted, queueStateOf, stopsUntilHalt } from './queue-state.js';

// A fault that stops one loop after another halts the queue, which then probes whether it has passed.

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
const probePauseMs = 5 * 60_000;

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
