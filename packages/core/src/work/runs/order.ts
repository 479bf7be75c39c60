import { MamError } from '../../platform/errors.js';
import { groupPairs } from '../../platform/group-pairs.js';
import { checkCount, maxCount } from '../../platform/limits.js';
import { someOf, titleOf } from '../../platform/quoting.js';
import { distinct } from '../../sessions/operations/each.js';
import type { Source } from '../../store/loop-row.js';
import { isUnfinished } from '../../store/loop-row.js';
import type { Arranged, Queue } from '../backlog/arrange.js';
import { arrange } from '../backlog/arrange.js';
import type { Backlog } from '../backlog/sources.js';
import type { Task } from '../backlog/task.js';
import { mistakeAt, wholeText } from '../backlog/task.js';
import type { WorkContext } from '../context.js';
import { checkKey, checkTask } from '../loops/start.js';

// Which tasks of its backlogs a run takes, and in which order.

/** A task that is to be done, with only the keys in `after` that it must still wait for. */
export type OpenTask = Arranged<Task & { source: Source | null }>;

const maxNamed = 5;

function checkFits(task: Task): void {
  try {
    checkKey(task.key);
    checkTask(wholeText(task), task.after);
  } catch (error) {
    const { message, hint } = MamError.from(error);
    throw mistakeAt(task.where, message, hint);
  }
}

export function queueOf({ registry: { loops } }: WorkContext): Queue {
  const loopOf = (key: string) => loops.withKey(key) ?? loops.revertedWithKey(key);
  return {
    has: (key) => loopOf(key) !== undefined,
    isReverted: (key) => loopOf(key)?.outcome === 'reverted',
    awaitedBy(name) {
      const loop = loops.withKey(name) ?? loops.find(name);
      return loop?.state === 'queued' ? loop.after.map((id) => loops.find(id)?.key ?? id) : [];
    },
  };
}

/** Gives a function that says why a run leaves a task out. With sections, it still keeps what is under way. */
function reasonsToLeaveOut({ registry: { loops } }: WorkContext, all: Task[], sections: readonly string[]) {
  const folded = (text: string) => text.normalize().toLowerCase();
  // "Phase 1" is not "Phase 10".
  const isUnder = (wanted: string, { headings = [] }: Task) =>
    headings.some((heading) =>
      folded(heading)
        .split(folded(wanted))
        .slice(1)
        .some((rest) => !/\d$/.test(wanted) || !/^\d/.test(rest)),
    );
  const unknown = sections.find((wanted) => !wanted.trim() || !all.some((task) => isUnder(wanted, task)));
  if (unknown !== undefined)
    throw new MamError(
      'usage',
      `No task stands under a heading with ${JSON.stringify(unknown)}.`,
      `The headings are: ${someOf(distinct(all.flatMap(({ headings = [] }) => headings.map((text) => titleOf({ text }))))) || 'none'}.`,
    );
  return (task: Task): string | undefined => {
    const loop = loops.withKey(task.key);
    if (!loop && loops.revertedWithKey(task.key)?.text === wholeText(task))
      return 'it was undone, and its text has not changed since';
    if (sections.length === 0) return task.leftOut;
    const isUnderWay = loop && isUnfinished(loop) && loop.cause !== 'withdrawn';
    return isUnderWay || sections.some((wanted) => isUnder(wanted, task))
      ? undefined
      : (task.leftOut ?? outsideSections);
  };
}

const outsideSections = 'it is in another section';

function describeLeftOut(left: Map<Task, string>, isBrief: boolean): string[] {
  const groups = groupPairs([...left].map(([task, why]) => [why, task]));
  return [...groups].map(([why, tasks]) => {
    const named = tasks
      .slice(0, isBrief ? maxNamed : 100)
      .map(({ title, where }) => `\n  ${titleOf({ text: title })} (${where})`);
    return `Left out, because ${why}:${named.join('')}${tasks.length > named.length ? `\n  and ${tasks.length - named.length} more` : ''}`;
  });
}

/** The open tasks of these backlogs in their order. `partial` has the backlogs of which a section leaves some for later. */
export function openTasksOf(
  context: WorkContext,
  backlogs: Backlog[],
  { sections = [], dryRun = false }: { sections?: readonly string[]; dryRun?: boolean } = {},
) {
  // A plan's order knows its tasks by their identity.
  const all = backlogs.flatMap(({ tasks, source }) => tasks.map((task) => Object.assign(task, { source })));
  const open = all.filter(({ isDone }) => !isDone);
  checkCount(
    open.filter(({ leftOut }) => !leftOut).length,
    'open tasks',
    maxCount.openLoops,
    'Run a part of them first.',
  );
  const reasonFor = reasonsToLeaveOut(context, all, sections);
  const left = new Map(
    open.flatMap((task) => [reasonFor(task)].flatMap((why) => (why ? [[task as Task, why] as const] : []))),
  );
  const taken = open.filter((task) => !left.has(task));
  for (const task of taken) checkFits(task);
  const tasks: OpenTask[] = arrange(backlogs, taken, queueOf(context));
  for (const text of describeLeftOut(left, !dryRun)) context.inform(text);
  const held = tasks.filter(({ obstacle }) => obstacle);
  for (const { where, title, obstacle } of held.slice(0, 2 * maxNamed))
    context.warn(`${where}: "${titleOf({ text: title })}" is held up, because ${obstacle?.replace(/(?<!\?)$/, '.')}`);
  if (held.length > 2 * maxNamed) context.warn(`${held.length - 2 * maxNamed} more tasks are held up.`);
  return {
    tasks,
    partial: backlogs.filter((backlog) => backlog.tasks.some((task) => left.get(task) === outsideSections)),
  };
}
