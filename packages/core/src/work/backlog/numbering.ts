import { parseJson } from '../../platform/files.js';
import { dependenciesIn, isNumbered, type roleOf } from './conventions.js';
import type { Mark } from './outline.js';
import type { Order, Task } from './task.js';

// The order that numbers give the tasks of a Markdown plan.

export interface Box extends Task {
  /** Its own, or those of its steps. */
  marks: Mark[];
  number?: string;
  /** The boxes that carry on its number. With any, it is only their heading. */
  parts?: Box[];
}

export interface Section {
  title: string;
  level: number;
  role?: ReturnType<typeof roleOf>;
  entries: (Section | Box)[];
}

/** Puts keys in the place of the numbers by which tasks name each other. A number that no task has stays. */
export function resolveNumbers(boxes: Box[]): void {
  const byKey = new Map(boxes.map((box) => [box.key, box]));
  const places = new Map(boxes.map(({ number }, index) => [number, index] as const).reverse());
  const keysOf = (box: Box) =>
    (box.parts?.filter(({ parts, leftOut }) => !parts && !leftOut) ?? [box]).map(({ key }) => key);
  function resolve([first = '', last = first]: string[]): string[] {
    const [named, from, to] = [byKey.get(first), places.get(first), places.get(last)];
    if (named) return keysOf(named);
    return from === undefined || to === undefined
      ? [from === undefined ? first : last]
      : boxes.slice(from, to + 1).flatMap(keysOf);
  }
  for (const box of boxes) {
    // In a list without numbers, "depends on 2.0" is about something else.
    const named = [...box.after.map((key) => [key]), ...(box.number ? dependenciesIn(box.title) : [])];
    box.after = named.flatMap(resolve);
    for (const part of box.parts ?? []) part.after.push(...box.after);
  }
}

/** Numbered headings and numbered tasks take turns, but neighbours that are marked `[P]` share one. The rest is free. */
export function orderOfSection(section: Section): Order {
  const [free, turns] = [[] as Order[], [] as Order[][]];
  function visit({ entries }: Section): void {
    let isAfterParallel = false;
    for (const entry of entries) {
      const isParallel = 'key' in entry && entry.number !== undefined && /^(\S+\s+){1,3}\[P\]/.test(entry.title);
      if ('entries' in entry) {
        if (isNumbered(entry.title)) turns.push([orderOfSection(entry)]);
        else visit(entry);
      } else if (!entry.number) free.push(entry);
      else if (isParallel && isAfterParallel) turns.at(-1)?.push(entry);
      else turns.push([entry]);
      isAfterParallel = isParallel;
    }
  }
  visit(section);
  return { together: [...free, { inTurn: turns.map((together) => ({ together })) }] };
}

/** Kiro's graph of waves. A task that it does not name, such as a checkpoint, has a turn after all that stands above it. */
export function orderOfWaves(text: string, tasks: Box[]): Order | undefined {
  const graph = /^#+ *Task Dependency Graph[^{]*(\{[^`]*\})/im.exec(text)?.[1];
  const waves = parseJson<{ waves: { tasks: (string | number)[] }[] }>(graph)?.waves;
  if (!Array.isArray(waves)) return undefined;
  const waveOf = new Map(
    waves.flatMap((wave, index) => [wave?.tasks ?? []].flat().map((number) => [`${number}`, index])),
  );
  const turns = [undefined, ...waves].map(() => ({ together: [] as Box[], after: [] as Box[] }));
  let latest = 0;
  for (const task of tasks) {
    const wave = waveOf.get(task.number ?? '') ?? waveOf.get(task.number?.split('.')[0] ?? '');
    latest = Math.max(latest, (wave ?? -1) + 1);
    (wave === undefined ? turns[latest]?.after : turns[wave + 1]?.together)?.push(task);
  }
  return { inTurn: turns.flatMap(({ together, after }) => [{ together }, ...after]) };
}
