import MarkdownIt from 'markdown-it';
import type { Task } from './task.js';
import { mistakeAt } from './task.js';

// The parser says which lines are code, comments or one paragraph. Boxes are found by their look and nest by their
// indentation, because people type lists that Markdown would take for something else, such as `-[ ]` or one indented by a tab.

const markdown = new MarkdownIt('commonmark').disable('inline');

const boxPattern = /^([\s>]*(?:(?:[-*+•–]|\d+[.)])\s*){1,3}\[)(\s{0,3}|\s?[xX✓✔~/-]\s?)\](?!\(\S*\)|\[)(.*)$/s;
const withoutBullet = /^\s*(#+\s*)?\[\s?\]\s+\S/;
const annotation = /(`+).*?\1|\(\s*((?:id|after)\s*:[^()]*)\)/gi;

export interface Box extends Task {
  /** What stands between its brackets, as offsets into the file's text. */
  mark: { start: number; end: number };
}

const indentOf = (line: string) => (/^[\s>]*/.exec(line) as RegExpExecArray)[0];
const widthOf = (indent: string) =>
  [...indent].reduce((width, sign) => (sign === '\t' ? width + 4 - (width % 4) : width + 1), 0);
const isBlank = (line: string) => indentOf(line) === line;
const isOpenBox = (line: string) => boxPattern.exec(line)?.[2]?.trim() === '';

/** The lines in which a box is no task, and those that carry on the paragraph of the line before. */
function structureOf(lines: string[], name: string) {
  const [inert, continuing] = [new Set<number>(), new Set<number>()];
  for (const { type, map, content, markup } of markdown.parse(lines.join('\n'), {})) {
    const [start, end] = map ?? [0, 0];
    const isComment = type === 'html_block' && content.trimStart().startsWith('<!--');
    if (type === 'paragraph_open') for (let index = start + 1; index < end; index++) continuing.add(index);
    if (type !== 'fence' && !isComment) continue;
    for (let index = start; index < end; index++) inert.add(index);
    const isClosed = isComment ? content.includes('-->') : end - start > 1 && lines[end - 1]?.trim().endsWith(markup);
    if (!isClosed && lines.slice(start, end).some(isOpenBox))
      throw mistakeAt(
        `${name}:${start + 1}`,
        `this ${isComment ? 'comment' : 'code fence'} is never closed, and hides the boxes after it.`,
        'Close it. Code in a task must be indented like the rest of its text.',
      );
  }
  return { inert, continuing };
}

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

function dedent(lines: string[]): string {
  const widths = lines.map((line) => widthOf(/^\s*/.exec(line)?.[0] ?? ''));
  const margin = widths.reduce(
    (least, width, index) => (lines[index]?.trim() && width ? Math.min(least, width) : least),
    Number.POSITIVE_INFINITY,
  );
  const unindented = lines.map((line) => {
    let cut = 0;
    while (/\s/.test(line.charAt(cut)) && widthOf(line.slice(0, cut)) < margin) cut++;
    return line.slice(cut).trimEnd();
  });
  return unindented.join('\n').replace(/^\n+/, '').trimEnd();
}

/** The boxes of a Markdown text that are not inside another, ticked ones too. */
export function readChecklist(text: string, name: string, warn: (message: string) => void = () => {}): Box[] {
  // A space in the place of a byte-order mark would indent the first line, so its offset is counted instead.
  const begin = text.startsWith('\ufeff') ? 1 : 0;
  const lines = text.slice(begin).split(/\r\n|\r|\n/);
  const offsets = [begin, ...[...text.matchAll(/\r\n|\r|\n/g)].map((end) => end.index + end[0].length)];
  const { inert, continuing } = structureOf(lines, name);
  const boxes: Box[] = [];
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] as string;
    const where = `${name}:${index + 1}`;
    const [, before, mark = '', rest = ''] = (!inert.has(index) && boxPattern.exec(line)) || [];
    if (before === undefined) {
      if (!inert.has(index) && withoutBullet.test(line))
        warn(`${where} is no task, because no "-" stands before its box.`);
      continue;
    }
    // One space more is a slip of the hand, and no nesting.
    const depth = widthOf(indentOf(line)) + 1;
    const isInside = (at: number) => {
      const other = lines[at] as string;
      if (isBlank(other) || widthOf(indentOf(other)) > depth) return true;
      if (inert.has(at)) return false;
      return (
        !boxPattern.test(other) &&
        !withoutBullet.test(other) &&
        (continuing.has(at) || widthOf(indentOf(other)) === depth)
      );
    };
    const [first, start] = [index, (offsets[index] as number) + before.length];
    while (index + 1 < lines.length && isInside(index + 1)) index++;
    const [task, body] = [readFirstLine(rest, where), dedent(lines.slice(first + 1, index + 1))];
    const isDone = mark.trim() !== '';
    if (task.title) boxes.push({ ...task, text: body, isDone, where, mark: { start, end: start + mark.length } });
    else if (!isDone && (body || task.key))
      throw mistakeAt(where, 'this task has no title.', 'Write one after its box.');
  }
  return boxes;
}

/** The text with the boxes that have these keys ticked, or cleared. */
export function withTicks(text: string, name: string, keys: ReadonlySet<string>, isTicked = true): string {
  const marks = readChecklist(text, name).flatMap(({ key, isDone, mark }) =>
    keys.has(key) && isDone !== isTicked ? mark : [],
  );
  const kept = [...marks, { start: text.length }].map(({ start }, index) =>
    text.slice(marks[index - 1]?.end ?? 0, start),
  );
  return kept.join(isTicked ? 'x' : ' ');
}
