import { titleOf } from '../../platform/quoting.js';
import { isLabel, isTaskHeading, numberOf, reasonToSkip, roleOf } from './conventions.js';
import type { Box, Section } from './numbering.js';
import { orderOfSection, orderOfWaves, resolveNumbers } from './numbering.js';
import type { Item, Mark } from './outline.js';
import { outlineOf } from './outline.js';
import type { Plan, Task } from './task.js';
import { mistakeAt, wholeText } from './task.js';

// Reads a Markdown list as a plan, and ticks its boxes.

const annotation = /(`+).*?\1|\(\s*((?:id|after)\s*:[^()]*)\)/gi;

/** Below every real heading. */
const labelLevel = 7;

const isTicked = ({ sign }: Mark) => /[xX✓✔]/.test(sign);

function readFirstLine(line: string, where: string): Pick<Task, 'key' | 'title' | 'after'> {
  const named = { id: [] as string[], after: [] as string[] };
  const rest = line.replace(annotation, (whole, _, inside: string | undefined) => {
    for (const [, field = '', values = ''] of inside?.matchAll(/(id|after)\s*:(.*?)(?=[\s,;](?:id|after)\s*:|$)/gi) ??
      [])
      named[field.toLowerCase() as keyof typeof named].push(
        ...values.split(/[,;]/).flatMap((value) => value.trim() || []),
      );
    return inside === undefined ? whole : ' ';
  });
  if (named.id.length > 1) throw mistakeAt(where, `this task has ${named.id.length} ids.`, 'Give it one.');
  const title = rest.replace(/\s+/g, ' ').trim();
  return { key: (named.id[0] ?? title).normalize(), title, after: named.after.map((key) => key.normalize()) };
}

type BoxItem = Item & { is: 'box' };

/** Walks through the outline once, and keeps the headings that it is under. */
class Reader {
  readonly root: Section = { title: '', level: 0, entries: [] };
  readonly boxes: Box[] = [];
  readonly criteria: string[] = [];
  readonly goal: string[] = [];
  readonly #name: string;
  readonly #warn: (message: string) => void;
  readonly #open: Section[] = [this.root];
  /** The numbered boxes that a later one may be a part of. */
  #parents: { box: Box; indent: number }[] = [];
  #hasTask = false;
  /** How much of `goal` is left without the headings at its end. */
  goalLength = 0;

  constructor(name: string, warn: (message: string) => void) {
    this.#name = name;
    this.#warn = warn;
  }

  get #section(): Section {
    return this.#open.at(-1) as Section;
  }

  read(items: Item[]): void {
    for (let index = 0; index < items.length; index++) {
      const item = items[index] as Item;
      if (item.is === 'heading') index += this.#heading(item, items, index);
      else if (item.is === 'box') this.#box(item);
      else this.#text(item);
    }
  }

  #leave(level: number): void {
    while (this.#section.level >= level) this.#open.pop();
  }

  #enter(title: string, level: number, role: Section['role']): void {
    this.#leave(level);
    const section: Section = {
      title,
      level,
      role: this.#section.role === 'later' ? 'later' : (role ?? this.#section.role),
      entries: [],
    };
    this.#section.entries.push(section);
    this.#open.push(section);
  }

  /** Gives the number of further items that it has taken. */
  #heading({ title, level, line, source }: Item & { is: 'heading' }, items: Item[], index: number): number {
    this.#parents = [];
    let end = index + 1;
    const isInside = (item?: Item) =>
      item && (item.is !== 'heading' || (item.level > level && !isTaskHeading(item.title)));
    while (isTaskHeading(title) && isInside(items[end])) end++;
    const inside = items.slice(index + 1, end);
    const steps = inside.filter((item) => item.is === 'box');
    if (steps.length > 0 && !steps.some((step) => /^T/.test(numberOf(step.title) ?? ''))) {
      this.#leave(level);
      const where = `${this.#name}:${line}`;
      const marks = steps.flatMap(({ mark, innerMarks }) => [mark, ...innerMarks]);

      const text = inside
        .map((item) => item.source.trimEnd())
        .join('\n')
        .trim();
      const number = /\d+(\.\d+)*/.exec(title)?.[0];
      const isDone = steps.every(({ mark }) => mark.sign !== '');
      this.#add(
        { ...readFirstLine(title, where), text, where, marks, number, isDone },
        roleOf(title) === 'later' ? 'it is optional' : undefined,
      );
      return inside.length;
    }
    const next = items[end];
    if (isTaskHeading(title) && steps.length === 0 && !(next?.is === 'heading' && next.level > level))
      this.#warn(`${this.#name}:${line} is no task, because no box stands under it.`);
    // The title of a file, such as "Ideas", says nothing about when its tasks are due.
    const isTitle = level === 1 && this.root.entries.length === 0;
    this.#enter(title, level, isTitle ? undefined : roleOf(title));
    if (!this.#hasTask && this.#section.role !== 'criteria') this.goal.push(source);
    return 0;
  }

  #text({ is, source }: Item): void {
    const bullet = /^ ?(?:[-*+]|\d+[.)])\s+(\S.*)/.exec(source)?.[1];
    if (is === 'text' && isLabel(source)) this.#enter(source.replace(/[*:]/g, '').trim(), labelLevel, roleOf(source));
    else if (is === 'text' && /^\S/.test(source) && !bullet) this.#leave(labelLevel);
    if (this.#section.role === 'criteria') {
      if (is === 'text' && bullet && !/^[✅✓✔]/.test(bullet)) this.criteria.push(bullet.trim());
      else if (is === 'text' && /^\s+\S/.test(source) && this.criteria.length > 0)
        this.criteria.push(`${this.criteria.pop()}\n${source.trim()}`);
    } else if (!this.#hasTask) {
      this.goal.push(source);
      if (source.trim()) this.goalLength = this.goal.length;
    }
  }

  #box({ title: line, body, mark, indent, ...item }: BoxItem): void {
    const [where, number] = [`${this.#name}:${item.line}`, numberOf(line)];
    const [first, skipped] = [readFirstLine(line, where), reasonToSkip(line, mark.sign)];
    if (!first.title) {
      if (!mark.sign && (body || first.key))
        throw mistakeAt(where, 'this task has no title.', 'Write one after its box.');
      return;
    }
    if (this.#section.role === 'criteria' && !number?.startsWith('T')) {
      if (!mark.sign && !skipped) this.criteria.push([line.trim(), body].filter(Boolean).join('\n'));
      return;
    }
    this.#parents = this.#parents.filter(({ box }) => number?.startsWith(`${box.number}.`));
    const parent = this.#parents.at(-1);
    const isDone = isTicked(mark) || Boolean(parent?.box.isDone && indent > parent.indent + 1);
    const box: Box = {
      ...first,
      title: first.title.replace(/^\\?\* /, ''),
      text: body,
      where,
      marks: [mark],
      number,
      isDone,
    };
    this.#add(box, skipped ?? parent?.box.leftOut);
    for (const { box: outer } of this.#parents) {
      // A box whose parts are all optional, such as its extra tests, is a task itself.
      if (!box.leftOut || outer.leftOut) outer.parts ??= [];
      outer.parts?.push(box);
      box.headings?.push(wholeText(outer));
    }
    if (number) this.#parents.push({ box, indent });
  }

  #add(box: Box, skipped: string | undefined): void {
    const later = this.#open.find(({ role }) => role === 'later');
    box.headings = this.#open.slice(1).map(({ title }) => title);
    box.leftOut = later ? `it stands under "${later.title}"` : skipped;
    this.#hasTask ||= !later;
    this.#section.entries.push(box);
    this.boxes.push(box);
  }
}

/** Two sections may each have a task such as "Write the tests". The first keeps its title as its key. */
function tellTwinsApart(boxes: Box[]): void {
  const firsts = new Map<string, Box>();
  for (const box of boxes) {
    const [first, heading] = [firsts.get(box.key), box.headings?.at(-1)];
    if (!first) firsts.set(box.key, box);
    else if (box.key === box.title.normalize() && heading && heading !== first.headings?.at(-1))
      box.key = `${titleOf({ text: heading })}: ${box.key}`;
  }
}

function readBoxes(text: string, name: string, warn: (message: string) => void = () => {}) {
  const reader = new Reader(name, warn);
  reader.read(outlineOf(text, name, warn));
  tellTwinsApart(reader.boxes);
  return reader;
}

export function readChecklist(text: string, name: string, warn?: (message: string) => void): Plan {
  const { boxes, root, criteria, goal, goalLength } = readBoxes(text, name, warn);
  resolveNumbers(boxes);
  const tasks = boxes.filter(({ parts }) => !parts);
  const order = orderOfWaves(text, tasks) ?? orderOfSection(root);
  return { goal: goal.slice(0, goalLength).join('\n').trim(), criteria, tasks, order };
}

/** The text with the tasks that have these keys ticked, or cleared. A box that only heads others follows them. */
export function withTicks(text: string, name: string, keys: ReadonlySet<string>, isDone = true): string {
  const isNamed = ({ key }: Box) => keys.has(key);
  const isFinished = (part: Box) => part.parts || part.leftOut || part.isDone || isNamed(part);
  const follows = ({ parts }: Box) => parts?.some(isNamed) && (!isDone || parts.every(isFinished));
  const marks = readBoxes(text, name)
    .boxes.flatMap((box) => (isNamed(box) || follows(box) ? box.marks : []))
    .filter((mark) => isTicked(mark) !== isDone);
  const kept = [...marks, { start: text.length }].map(({ start }, index) =>
    text.slice(marks[index - 1]?.end ?? 0, start),
  );
  return kept.join(isDone ? 'x' : ' ');
}
