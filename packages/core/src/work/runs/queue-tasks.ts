import { cut, someOf } from '../../platform/quoting.js';
import { distinct } from '../../sessions/operations/each.js';
import type { Loop } from '../../store/loop-row.js';
import { isUnfinished } from '../../store/loop-row.js';
import type { LoopPlan } from '../../store/plans.js';
import type { Run } from '../../store/runs.js';
import type { Backlog } from '../backlog/sources.js';
import { wholeText } from '../backlog/task.js';
import type { WorkContext } from '../context.js';
import { endLoop, notifyPlan } from '../loops/engine/outcomes.js';
import { awaitedBy, requeue, reviewOrder, withoutAdmitting } from '../loops/engine/queue.js';
import { addLoop, makeRoom } from '../loops/plan.js';
import { letGoOn, refuseIfLanding, revise } from '../loops/revise.js';
import type { OpenTask } from './order.js';

// Makes the queue agree with its backlogs. The caller holds a transaction.

export interface Queueing {
  plan: LoopPlan;
  run: Run;
  /** For every task: the loops that it comes after besides its own, and what is added to its priority. */
  after: string[];
  priority: number;
}

const maxHeading = 1000;

/** A session changes only what it has queued itself. */
const isCallers = ({ caller }: WorkContext, { issuer }: Loop) => !caller || issuer === caller.name;

const counted = (ids: string[]) =>
  `${ids.length} ${ids.length === 1 ? 'task' : 'tasks'} that had begun (${someOf(ids)})`;

/** Cancels the loops whose task is gone or done. One that has begun stops instead, and keeps its work. */
export function dropGone(context: WorkContext, backlogs: Backlog[], tasks: OpenTask[]): string[] {
  const keys = new Set(tasks.map(({ key }) => key));
  const withdrawn: string[] = [];
  withoutAdmitting(context, () => {
    for (const { source, name } of backlogs)
      for (const loop of source ? context.registry.loops.unfinishedFrom(source) : []) {
        if (keys.has(loop.key as string) || !isCallers(context, loop) || loop.cause === 'withdrawn') continue;
        // Its issue may have been closed by the merge of its own pull request, which its landing will see.
        if (source?.kind === 'label' && loop.rounds.some(({ pushed }) => pushed)) continue;
        refuseIfLanding(loop);
        const ending = loop.hasBegun
          ? ({ state: 'needs-person', cause: 'withdrawn' } as const)
          : ({ state: 'cancelled' } as const);
        // Its plan does not wait for it, and does not miss it.
        notifyPlan(context, loop);
        endLoop(
          context,
          context.registry.loops.update(loop.id, { planId: null }),
          ending,
          `its task is no longer open in ${name}`,
        );
        if (loop.hasBegun) withdrawn.push(loop.id);
      }
  });
  return withdrawn.length > 0 ? [`Withdrawn, with the work kept: ${counted(withdrawn)}.`] : [];
}

/** Gives each unfinished loop its task's text as that is now, and takes back the withdrawal of one whose task is open again. */
export function reviseTexts(context: WorkContext, tasks: OpenTask[]): string[] {
  const { loops } = context.registry;
  const edited: string[] = [];
  for (const task of tasks) {
    const [loop, text] = [loops.withKey(task.key), wholeText(task)];
    if (!loop || !isUnfinished(loop) || !isCallers(context, loop)) continue;
    const isEdited = text !== loop.text;
    if (isEdited) revise(context, loop, 'text', 'its task was edited', { text });
    if (isEdited && loop.hasBegun) edited.push(loop.id);
    // As a note does, a new text answers whatever it had stopped for.
    if (loop.state === 'needs-person' && (loop.cause === 'withdrawn' || (isEdited && loop.cause !== 'paused')))
      letGoOn(context, loops.get(loop.id), isEdited ? 'its task has been edited' : 'its task is open again');
  }
  return edited.length > 0 ? [`The builder gets the new text of ${counted(edited)}.`] : [];
}

/** A task with a reference that cannot be followed waits for a person, and goes on once that is mended. */
function holdUp(context: WorkContext, loop: Loop, obstacle: string | undefined): void {
  const isHeld = loop.state === 'needs-person' && loop.cause === 'dependency' && !loop.hasBegun;
  const isOverruled = loop.revisions.some(({ kind, detail }) => kind === 'continue' && detail === 'dependency');
  if (obstacle && loop.state === 'queued' && !loop.hasBegun && !isOverruled)
    endLoop(context, loop, { state: 'needs-person', cause: 'dependency' }, obstacle);
  else if (!obstacle && isHeld && !awaitedBy(context, loop).some(({ lost }) => lost))
    requeue(context, loop, 'what it comes after is mended');
}

/** Adds a loop for each task that has none, and gives all their order as that is now. Gives their ids. */
export function queueTasks(context: WorkContext, tasks: OpenTask[], { plan, run, after, priority }: Queueing) {
  const { loops, plans } = context.registry;
  const ids = new Map(tasks.map(({ key }) => [key, loops.withKey(key)?.id]));
  const idOf = (key: string) => ids.get(key) ?? (loops.withKey(key) ?? loops.revertedWithKey(key))?.id;
  const awaitedOf = (task: OpenTask) => [...after, ...task.after.flatMap((key) => idOf(key) ?? [])];
  makeRoom(context, plan, [...ids.values()].filter((id) => !id).length);
  for (const task of tasks) {
    const { key, source } = task;
    if (!ids.get(key))
      ids.set(
        key,
        addLoop(context, plan, {
          key,
          source,
          text: wholeText(task),
          priority,
          after: awaitedOf(task),
          run: run.since,
        }),
      );
  }

  const all = tasks.map((task) => ({ task, loop: loops.get(idOf(task.key) as string) }));
  const own = all.filter(({ loop }) => isUnfinished(loop) && isCallers(context, loop));
  // They swap the places that they have, so the loops of other backlogs keep theirs.
  const positions = own.map(({ loop }) => loop.position).sort((a, b) => a - b);
  const planIds = new Map(
    distinct(tasks.map(({ source }) => source)).map((it) => [it, (it && plans.ofSource(it)?.id) ?? null]),
  );
  for (const [index, { task, loop }] of own.entries()) {
    const { id } = loop;
    const awaited = awaitedOf(task);
    // A loop that has begun may have been freed of what it had lost. One in a named session's folder cannot step aside.
    const isPending = (other: string) => isUnfinished({ state: loops.stateOf(other) ?? 'passed' });
    // What has landed is ticked by now, but its report is still for this task.
    const landed = () =>
      loop.after.filter(
        (other) => !awaited.includes(other) && ['merged', 'answered'].includes(loops.find(other)?.outcome ?? ''),
      );
    if (!loop.hasBegun) loops.setOrder(loop, [...landed(), ...awaited]);
    else if (!loop.namedBuilder)
      loops.setOrder(
        loop,
        awaited.filter((other) => loop.after.includes(other) || isPending(other)),
      );
    const changes = { run: run.since, source: task.source ?? loop.source, position: positions[index] };
    const place = task.source && {
      planId: planIds.get(task.source),
      headings: task.headings?.map((it) => cut(it, maxHeading)) ?? [],
    };
    const joined = loops.update(id, { ...changes, ...place, priority: priority + (task.priority ?? 0) });
    if (joined.state === 'queued') reviewOrder(context, joined);
  }
  withoutAdmitting(context, () => {
    for (const { task, loop } of own)
      if (task.obstacle || loop.cause === 'dependency') holdUp(context, loops.get(loop.id), task.obstacle);
  });
  return all.map(({ loop }) => loop.id);
}
