import { groupPairs } from '../../platform/group-pairs.js';
import { someOf } from '../../platform/quoting.js';
import { didYouMean } from '../../platform/suggestion.js';
import { distinct } from '../../sessions/operations/each.js';
import type { Order, Plan, Task } from './task.js';
import { mistakeAt } from './task.js';

// Works out what each task of a run must wait for.

/** What keeps a task from beginning until a person has seen to it. */
export type Arranged<T extends Task> = T & { obstacle?: string };

/** What is known of keys from loops that exist. */
export interface Queue {
  has(key: string): boolean;
  isReverted(key: string): boolean;
  /** What a queued loop waits for. */
  awaitedBy(key: string): string[];
}

const emptyQueue: Queue = { has: () => false, isReverted: () => false, awaitedBy: () => [] };

/** If two phases have more pairs of tasks than this, one task of the second goes first, and the others wait only for it. */
const maxPairs = 400;

function byKey<T extends Task>(tasks: T[]): Map<string, T> {
  const found = new Map<string, T>();
  for (const task of tasks) {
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

/** Notes in `implied` what the order makes these tasks wait for. Gives those with which it begins, and those with which it ends. */
function link(order: Order, implied: Map<Task, Task[]>): { first: Task[]; last: Task[] } {
  if ('key' in order) return implied.has(order) ? { first: [order], last: [order] } : { first: [], last: [] };
  const parts = ('inTurn' in order ? order.inTurn : order.together)
    .map((part) => link(part, implied))
    .filter(({ first }) => first.length > 0);
  if ('together' in order)
    return { first: parts.flatMap(({ first }) => first), last: parts.flatMap(({ last }) => last) };
  for (const [index, { first }] of parts.entries()) {
    const before = parts[index - 1]?.last ?? [];
    const isLarge = before.length * first.length > maxPairs && before.length > 1;
    const leader = isLarge ? first.find(({ after }) => after.length === 0) : undefined;
    for (const task of first)
      implied.set(task, [...(implied.get(task) ?? []), ...(leader && task !== leader ? [leader] : before)]);
  }
  return { first: parts[0]?.first ?? [], last: parts.at(-1)?.last ?? [] };
}

/** Gives keys that wait for each other, each for the next. `cleared` holds those that are known to lead to none. */
function findCycle(
  keys: Iterable<string>,
  awaitedBy: (key: string) => string[],
  cleared: Set<string>,
): string[] | undefined {
  // A chain of 10,000 is too deep for recursion.
  for (const first of keys) {
    const trail = cleared.has(first) ? [] : [{ name: first, left: awaitedBy(first) }];
    const onTrail = new Set([first]);
    for (let top = trail.at(-1); top; top = trail.at(-1)) {
      const next = top.left.pop();
      if (next === undefined) {
        cleared.add(top.name);
        onTrail.delete(top.name);
        trail.pop();
      } else if (onTrail.has(next)) {
        return trail.slice(trail.findIndex(({ name }) => name === next)).map(({ name }) => name);
      } else if (!cleared.has(next)) {
        trail.push({ name: next, left: awaitedBy(next) });
        onTrail.add(next);
      }
    }
  }
  return undefined;
}

/**
 * Gives each of the tasks that a run takes all that it comes after, without what is done. A reference that cannot be
 * followed holds up only its own task. Tasks that name each other in a cycle are an error.
 */
export function arrange<T extends Task>(plans: Plan[], given: T[], queue = emptyQueue): Arranged<T>[] {
  const open = byKey<Arranged<T>>(given);
  const known = new Map(plans.flatMap(({ tasks }) => tasks.map((task) => [task.key, task])));
  for (const task of open.values()) {
    // A task that is ticked, but whose commit has been reverted, is nothing to build on.
    task.after = distinct(task.after).filter(
      (key) => open.has(key) || !known.get(key)?.isDone || queue.isReverted(key),
    );
    const lacking = task.after.find((key) => !open.has(key) && !queue.has(key));
    if (lacking === undefined) continue;
    const advice = known.size <= maxPairs ? didYouMean(lacking, [...known.keys()]).trim() : '';
    task.obstacle = `it comes after "${lacking}", ${known.has(lacking) ? 'which is left out' : `and no task has that id${advice && `. ${advice}`}`}`;
  }

  const implied = new Map<Task, Task[]>(given.map((task) => [task, []]));
  for (const { order } of plans) if (order) link(order, implied);
  function awaitedBy(key: string): string[] {
    const task = open.get(key);
    return task ? [...(implied.get(task) ?? []).map((it) => it.key), ...task.after] : queue.awaitedBy(key);
  }
  const cleared = new Set<string>();
  for (let ring = findCycle(open.keys(), awaitedBy, cleared); ring; ring = findCycle(open.keys(), awaitedBy, cleared)) {
    const links = ring.flatMap((key, index, all) => {
      const [task, next] = [open.get(key), all[(index + 1) % all.length] as string];
      return task ? { task, next, isNamed: task.after.includes(next) } : [];
    });
    const named = links.find(
      ({ isNamed, task, next }) => isNamed && !implied.get(task)?.some(({ key }) => key === next),
    );
    if (!named || links.every(({ isNamed }) => isNamed))
      throw mistakeAt(
        links[0]?.task.where ?? '',
        `these tasks come after each other in a cycle: ${someOf([...ring, ring[0] as string])}.`,
        'Remove one "after".',
      );
    named.task.after = named.task.after.filter((key) => key !== named.next);
    named.task.obstacle = `it comes after "${named.next}", which the plan puts later`;
  }
  for (const task of given) task.after = distinct(awaitedBy(task.key));
  return [...open.values()];
}

/** How many tasks can run at each step, if each step waits for the one before. */
export function wavesOf(tasks: Task[]): number[] {
  const keys = new Set(tasks.map(({ key }) => key));
  const awaitedBy = ({ after }: Task) => after.filter((it) => keys.has(it));
  const left = new Map(tasks.map((task) => [task.key, awaitedBy(task).length]));
  const dependants = groupPairs(tasks.flatMap((task) => awaitedBy(task).map((it) => [it, task.key] as const)));
  const isFreed = (key: string) => left.set(key, (left.get(key) as number) - 1).get(key) === 0;
  const sizes: number[] = [];
  for (let wave = [...left.keys()].filter((key) => left.get(key) === 0); wave.length > 0; ) {
    sizes.push(wave.length);
    wave = wave.flatMap((key) => dependants.get(key) ?? []).filter(isFreed);
  }
  return sizes;
}
