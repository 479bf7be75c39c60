import type { WorkContext } from '../../context.js';
import { nextToAdmit } from './queue.js';
import { followFact, isHalted, queueStateOf } from './queue-state.js';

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
  const running = loops.waitsOfRunning();
  // One that waits for a slot or for its turn is only as lively as the others.
  const active = running.filter(({ cause }) => cause !== 'queue' && cause !== 'turn');
  return isTraceDue(context) || (active.length > 0 ? active : running).some(({ isPersonTold }) => !isPersonTold);
}
