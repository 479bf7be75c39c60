import { plain } from './output.js';
import { cutTo, oneLine } from './table.js';

// Markdown that also reads well in a terminal.

const shown = { lines: 8, lineLength: 300 };

/** Agents' words must not become links, pictures, mentions or HTML where the report is pasted. In a code span they cannot. */
export const escaped = (text: string) =>
  oneLine(text).replace(/`[^`]+`|[\\`*[\]<>|~]|(?<!\w)_|_(?!\w)|&(?=#?\w+;)|(?<!\w)@(?=\w)/g, (sign) =>
    sign.length > 1 ? sign : sign === '@' ? '@\u200b' : `\\${sign}`,
  );

/** An indented block shows its text as it is, and nothing in it can end it. */
export const block = (lines: string[]) => lines.map((line) => `    ${line}`.trimEnd()).join('\n');

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`;

export const paragraphs = (...parts: (string | false | null | undefined)[]) => parts.filter(Boolean).join('\n\n');

/** The start of a text, without its blank lines. */
export function linesOf(text: string, count = shown.lines): string[] {
  const lines = plain(text)
    .split('\n')
    .filter((line) => line.trim())
    .map((line) => cutTo(line, shown.lineLength));
  return lines.length <= count ? lines : [...lines.slice(0, count), '…'];
}
