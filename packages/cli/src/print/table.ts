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

export function table(rows: Cell[][]): string {
  return textTable(
    rows.map((row) => row.map((cell) => oneLine(`${cell ?? '-'}`))),
    { stringLength: stringWidth },
  );
}

/** One fact a line, without those that do not apply. A value may have several lines. */
export function facts(entries: Record<string, Cell | false>): string {
  const shown = Object.entries(entries).filter(([, value]) => value || value === 0);
  const indent = Math.max(...shown.map(([label]) => label.length)) + 2;
  return shown
    .map(([label, value]) => label.padEnd(indent) + `${value}`.replaceAll('\n', `\n${' '.repeat(indent)}`))
    .join('\n');
}
