import MarkdownIt from 'markdown-it';
import { maxCount } from '../../platform/limits.js';
import { isLabel, numberOf } from './conventions.js';
import { mistakeAt } from './task.js';

// The headings, boxes and other lines of a Markdown text. The parser says which lines are code, comments or one paragraph.
// Boxes are found by their look and nest by their indentation, because people type lists that Markdown would take for
// something else, such as `-[ ]` or one indented by a tab.

const markdown = new MarkdownIt('commonmark').disable('inline');
const boxPattern = /^([\s>]*(?:(?:[-*+•–]|\d+[.)])\s*){1,3}\[)(\s{0,3}|\s?[xX✓✔~/-]\s?)\](?!\(\S*\)|\[)(.*)$/s;
const withoutBullet = /^\s*(#+\s*)?\[\s?\]\s+\S/;

/** What stands between a box's brackets, and where in the file's text. */
export interface Mark {
  sign: string;
  start: number;
  end: number;
}

export type Item = { line: number /** As the file has it. */; source: string } & (
  | { is: 'heading'; level: number; title: string }
  | { is: 'box'; indent: number; mark: Mark; innerMarks: Mark[]; title: string; body: string }
  | { is: 'text' | 'inert' }
);

const indentOf = (line: string) => (/^[\s>]*/.exec(line) as RegExpExecArray)[0];
const widthOf = (indent: string) =>
  [...indent].reduce((width, sign) => (sign === '\t' ? width + 4 - (width % 4) : width + 1), 0);
const isBlank = (line: string) => indentOf(line) === line;
const isOpenBox = (line: string) => boxPattern.exec(line)?.[2]?.trim() === '';

/** The parser takes a kilobyte or two for each line. */
function refuseOversized(text: string, name: string): void {
  const isOver = (pattern: RegExp, limit: number) => {
    let count = 0;
    while (count <= limit && pattern.test(text)) count++;
    return count > limit;
  };
  if (isOver(/\[ ?\] /g, maxCount.openBoxes) || isOver(/\r\n?|\n/g, maxCount.linesOfPlan))
    throw mistakeAt(
      name,
      `it is too long. There can be at most ${maxCount.openLoops} open tasks, in ${maxCount.openBoxes} open boxes and ${maxCount.linesOfPlan} lines.`,
      'Run a part of it first.',
    );
}

/** The lines in which a box is no task, those that carry on the paragraph of the line before, and the headings. */
function structureOf(lines: string[], name: string) {
  const [inert, continuing] = [new Set<number>(), new Set<number>()];
  const headings = new Map<number, { level: number; title: string }>();
  const tokens = markdown.parse(lines.join('\n'), {});
  for (const [at, { type, tag, map, content, markup }] of tokens.entries()) {
    const [start, end] = map ?? [0, 0];
    const isComment = type === 'html_block' && content.trimStart().startsWith('<!--');
    if (type === 'heading_open') headings.set(start, { level: Number(tag[1]), title: tokens[at + 1]?.content ?? '' });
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
  return { inert, continuing, headings };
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

/** A box holds what is indented below it, but for the boxes that carry on its number, as 1.1 does for 1. */
export function outlineOf(text: string, name: string, warn: (message: string) => void): Item[] {
  refuseOversized(text, name);
  // A space in the place of a byte-order mark would indent the first line, so its offset is counted instead.
  const begin = text.startsWith('\ufeff') ? 1 : 0;
  const lines = text.slice(begin).split(/\r\n|\r|\n/);
  const offsets = [begin, ...[...text.matchAll(/\r\n|\r|\n/g)].map((end) => end.index + end[0].length)];
  const { inert, continuing, headings } = structureOf(lines, name);
  function boxAt(index: number) {
    const [, before, sign = '', title = ''] = (!inert.has(index) && boxPattern.exec(lines[index] as string)) || [];
    const start = (offsets[index] as number) + (before?.length ?? 0);
    return before === undefined ? undefined : { title, mark: { sign: sign.trim(), start, end: start + sign.length } };
  }

  const items: Item[] = [];
  for (let index = 0; index < lines.length; index++) {
    const [source, line, box, heading] = [lines[index] as string, index + 1, boxAt(index), headings.get(index)];
    if (!box) {
      if (!inert.has(index) && withoutBullet.test(source))
        warn(`${name}:${line} is no task, because no "-" stands before its box.`);
      items.push({
        line,
        source,
        ...(heading ? { is: 'heading', ...heading } : { is: inert.has(index) ? 'inert' : 'text' }),
      });
      continue;
    }
    const [indent, number, innerMarks] = [widthOf(indentOf(source)), numberOf(box.title), [] as Mark[]];
    for (; index + 1 < lines.length; index++) {
      const [other, inner] = [lines[index + 1] as string, boxAt(index + 1)];
      if (number && inner && numberOf(inner.title)?.startsWith(`${number}.`)) break;
      // One space more is a slip of the hand, and no nesting.
      const depth = widthOf(indentOf(other)) - indent;
      const isText = !inert.has(index + 1) && !inner && !withoutBullet.test(other) && !isLabel(other);
      if (!(isBlank(other) || depth > 1 || (isText && (continuing.has(index + 1) || depth === 1)))) break;
      if (inner) innerMarks.push(inner.mark);
    }
    const body = dedent(lines.slice(line, index + 1));
    items.push({
      is: 'box',
      line,
      source: lines.slice(line - 1, index + 1).join('\n'),
      indent,
      innerMarks,
      body,
      ...box,
    });
  }
  return items;
}
