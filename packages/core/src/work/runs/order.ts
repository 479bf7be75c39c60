import { MamError } from '../../platform/errors.js';
import { checkCount, maxCount } from '../../platform/limits.js';
import { someOf } from '../../platform/quoting.js';
import { didYouMean } from '../../platform/suggestion.js';
import { distinct } from '../../sessions/operations/each.js';
import type { Source } from '../../store/loop-row.js';
import type { Backlog } from '../backlog/sources.js';
import type { Task } from '../backlog/task.js';
import { mistakeAt, wholeText } from '../backlog/task.js';
import type { WorkContext } from '../context.js';
import { checkKey, checkTask } from '../loops/start.js';

/** A task that is to be done, with only the keys in `after` that it must still wait for. */
export interface OpenTask extends Task {
  source: Source | null;
}

function at<T>({ where }: Task, check: () => T): T {
  try {
    return check();
  } catch (error) {
    const { message, hint } = MamError.from(error);
    throw mistakeAt(where, message, hint);
  }
}

function byKey(tasks: OpenTask[]): Map<string, OpenTask> {
  const found = new Map<string, OpenTask>();
  for (const task of tasks) {
    at(task, () => [checkKey(task.key), checkTask(wholeText(task), task.after)]);
    const twin = found.get(task.key);
    if (twin)
      throw mistakeAt(
        task.where,
        `the task at ${twin.where} has the key "${task.key}" too.`,
        'Give one of them another title, or its own (id: NAME).',
      );
    found.set(task.key, task);
  }
  return found;
}

/** Throws if tasks would wait for each other, also by way of loops that are queued already. */
function refuseCycle({ registry: { loops } }: WorkContext, tasks: Map<string, OpenTask>): void {
  const nameOf = (id: string) => loops.find(id)?.key ?? id;
  const awaitedBy = (name: string) => {
    const loop = tasks.has(name) ? undefined : (loops.withKey(name) ?? loops.find(name));
    return [...(tasks.get(name)?.after ?? (loop?.state === 'queued' ? loop.after.map(nameOf) : []))];
  };
  const cleared = new Set<string>();
  // A chain of 10,000 is too deep for recursion.
  for (const first of tasks.keys()) {
    const trail = [{ name: first, left: awaitedBy(first) }];
    const onTrail = new Set([first]);
    for (let top = trail.at(-1); top; top = trail.at(-1)) {
      const next = top.left.pop();
      if (next === undefined) {
        cleared.add(top.name);
        onTrail.delete(top.name);
        trail.pop();
      } else if (onTrail.has(next)) {
        const ring = trail.slice(trail.findIndex(({ name }) => name === next)).map(({ name }) => name);
        const { where } = ring.flatMap((name) => tasks.get(name) ?? [])[0] as OpenTask;
        throw mistakeAt(
          where,
          `these tasks come after each other in a cycle: ${someOf([...ring, next])}.`,
          'Remove one "after".',
        );
      } else if (!cleared.has(next)) {
        trail.push({ name: next, left: awaitedBy(next) });
        onTrail.add(next);
      }
    }
  }
}

/** The open tasks of these backlogs in their order. It throws, with the line, unless all of them can be queued. */
export function openTasksOf(context: WorkContext, backlogs: Backlog[]): OpenTask[] {
  const all = backlogs.flatMap(({ tasks, source }) => tasks.map((task) => ({ ...task, source })));
  const open = all.filter(({ isDone }) => !isDone);
  checkCount(open.length, 'open tasks', maxCount.openLoops, 'Run a part of them first.');
  const tasks = byKey(open);
  const { loops } = context.registry;
  // A task that is ticked, but whose commit has been reverted, is nothing to build on.
  const isDone = (key: string) =>
    !tasks.has(key) && (loops.withKey(key) ?? loops.revertedWithKey(key))?.outcome !== 'reverted';
  const known = new Set(all.map(({ key }) => key));
  for (const task of open) {
    task.after = distinct(task.after).filter((key) => !known.has(key) || !isDone(key));
    const unknown = task.after.find((key) => !known.has(key) && !loops.withKey(key) && !loops.revertedWithKey(key));
    if (unknown !== undefined)
      throw mistakeAt(
        task.where,
        `it comes after "${unknown}", and no task has that id.`,
        `${didYouMean(unknown, [...known])}Give the earlier task (id: ${unknown}), and put commas between ids.`,
      );
  }
  refuseCycle(context, tasks);
  const undone = new Set(
    open.filter((task) => !loops.withKey(task.key) && loops.revertedWithKey(task.key)?.text === wholeText(task)),
  );
  if (undone.size > 0)
    context.warn(
      `These tasks were undone, and are left out until their text changes: ${someOf([...undone].map(({ key }) => `"${key}"`))}.`,
    );
  return open.filter((task) => !undone.has(task));
}
