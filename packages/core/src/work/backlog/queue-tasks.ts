import type { Loop } from '../../store/loop-row.js';
import { isUnfinished } from '../../store/loop-row.js';
import type { WorkContext } from '../context.js';
import type { Run } from '../loops/budget.js';
import { endLoop } from '../loops/outcomes.js';
import type { LoopPlan } from '../loops/plan.js';
import { addLoop, makeRoom } from '../loops/plan.js';
import { changeQueue, queueStateOf, reviewOrder } from '../loops/queue.js';
import type { OpenTask } from './order.js';
import type { Backlog } from './sources.js';
import { wholeText } from './task.js';

// Makes the queue agree with its backlogs. The caller holds a transaction.

interface Queueing {
  plan: LoopPlan;
  run: Run;
  /** For every task: the loops that it comes after besides its own, and what is added to its priority. */
  after: string[];
  priority: number;
}

/** A session changes only what it has queued itself. */
const isCallers = ({ caller }: WorkContext, { issuer }: Loop) => !caller || issuer === caller.name;

/** Cancels the loops that have yet to begin, and whose task is gone or done. */
export function dropGone(context: WorkContext, backlogs: Backlog[], tasks: OpenTask[]): void {
  const keys = new Set(tasks.map(({ key }) => key));
  const gone = backlogs.flatMap(({ source, name }) =>
    (source ? context.registry.loops.waitingFrom(source) : [])
      .filter((loop) => !keys.has(loop.key as string) && isCallers(context, loop))
      .map((loop) => ({ loop, name })),
  );
  // The place that one gives up must not go to the next that is to be dropped.
  const { isPaused } = queueStateOf(context);
  changeQueue(context, { isPaused: true });
  for (const { loop, name } of gone)
    endLoop(context, loop, { state: 'cancelled' }, `its task is no longer open in ${name}`);
  changeQueue(context, { isPaused });
}

/** Adds a loop for each task that has none, and gives a loop that has yet to begin its task as it is now. Gives their ids. */
export function queueTasks(
  context: WorkContext,
  tasks: OpenTask[],
  { plan, run, after, priority }: Queueing,
): string[] {
  const { loops } = context.registry;
  const fieldsOf = (task: OpenTask) => ({
    text: wholeText(task),
    priority: priority + (task.priority ?? 0),
    source: task.source,
  });
  const ids = new Map(tasks.map(({ key }) => [key, loops.withKey(key)?.id]));
  makeRoom(context, plan, [...ids.values()].filter((id) => !id).length);
  for (const task of tasks)
    if (!ids.get(task.key))
      ids.set(task.key, addLoop(context, plan, { ...fieldsOf(task), key: task.key, after: [], run: run.since }));
  return tasks.map((task) => {
    const loop = loops.get(ids.get(task.key) as string);
    if (!isUnfinished(loop) || !isCallers(context, loop)) return loop.id;
    const isWaiting = loop.state === 'queued' && !loop.hasBegun;
    if (isWaiting)
      loops.setOrder(loop.id, [...after, ...task.after.flatMap((key) => ids.get(key) ?? loops.withKey(key)?.id ?? [])]);
    const joined = loops.update(loop.id, {
      run: run.since,
      source: task.source ?? loop.source,
      ...(isWaiting && fieldsOf(task)),
    });
    if (isWaiting) reviewOrder(context, joined);
    return loop.id;
  });
}
