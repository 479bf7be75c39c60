import stringWidth from 'fast-string-width';
import textTable from 'text-table';
import { plain } from './output.js';

export type Cell = string | number | null | undefined;

export const oneLine = (text: string) => plain(text).replace(/\s+/g, ' ').trim();

/** Text on one line, cut to about `length` characters. */
export function brief(text: string | null, length: number): string | null {
  const letters = [...oneLine(text?.slice(0, 4 * length) ?? '')];
  return text && (letters.length > length ? `${letters.slice(0, length - 1).join('')}…` : letters.join(''));
}

/** An ISO time without its milliseconds. */
export const shortTime = (iso: string) => `${iso.slice(0, 19)}Z`;

/** Such as `45s`, `12m`, `5h` or `3d`. */
export function spanOf(ms: number): string {
  const seconds = Math.max(0, ms / 1000);
  const [unit, size] = Object.entries({ d: 86400, h: 3600, m: 60 }).find(([, each]) => seconds >= each) ?? ['s', 1];
  return `${Math.floor(seconds / size)}${unit}`;
}

export const ageOf = (time: string) => spanOf(Date.now() - Date.parse(time));

/** Text on one line, cut to this many columns. */
export function cutTo(text: string, columns: number): string {
  if (stringWidth(text) <= columns) return text;
  const letters = [...text].slice(0, columns);
  while (stringWidth(letters.join('')) >= columns) letters.pop();
  return `${letters.join('')}…`;
}

const textsOf = (rows: Cell[][]) => rows.map((row) => row.map((cell) => oneLine(`${cell ?? '-'}`)));
const layOut = (texts: string[][]) => textTable(texts, { stringLength: stringWidth });

export const table = (rows: Cell[][]) => layOut(textsOf(rows));

/** A table that fits a width. The columns in `flexible` give way, the widest first. */
export function fittingTable(rows: Cell[][], width: number, flexible: number[]): string {
  const texts = textsOf(rows);
  const widths = (texts[0] ?? []).map((_, column) => Math.max(...texts.map((row) => stringWidth(row[column] ?? ''))));
  const widthOf = (column: number) => widths[column] ?? 0;
  for (let excess = widths.reduce((sum, each) => sum + each + 2, -2) - width; excess > 0; excess--) {
    const widest = flexible.reduce((first, second) => (widthOf(second) > widthOf(first) ? second : first));
    widths[widest] = Math.max(2, widthOf(widest) - 1);
  }
  return layOut(texts.map((row) => row.map((text, column) => cutTo(text, widthOf(column)))));
}

/** One fact a line, without those that do not apply. A value may have several lines. */
export function facts(entries: Record<string, Cell | false>): string {
  const shown = Object.entries(entries).filter(([, value]) => value || value === 0);
  const indent = Math.max(...shown.map(([label]) => label.length)) + 2;
  return shown
    .map(([label, value]) => label.padEnd(indent) + `${value}`.replaceAll('\n', `\n${' '.repeat(indent)}`))
    .join('\n');
}
