import type { Key } from '../platform/hosts/terminal.js';
import type { Choice } from './signals.js';

const numbered = /^(\s*(?:[❯›»>]\s)?)(\d)\. (\S.*)$/;
const indentOf = (line: string) => line.search(/\S/);

/**
 * The last list of the form `1. Yes` in these lines, with the row at which it starts. Each choice is taken by its digit.
 * A label goes on in the lines that are indented further. There is no list unless its numbers line up and count from 1.
 */
export function numberedChoices(lines: readonly string[]): { row: number; choices: Choice[] } | undefined {
  const row = lines.findLastIndex((line) => numbered.exec(line)?.[2] === '1');
  const column = numbered.exec(lines[row] ?? '')?.[1]?.length;
  if (column === undefined) return undefined;
  const choices: Choice[] = [];
  for (const line of lines.slice(row)) {
    const [, lead, digit, label] = numbered.exec(line) ?? [];
    const last = choices.at(-1);
    if (lead?.length === column && label) {
      if (Number(digit) !== choices.length + 1) return undefined;
      choices.push({ label: label.trim(), keys: [digit as Key] });
    } else if (last && indentOf(line) > column) last.label += ` ${line.trim()}`;
    else break;
  }
  return choices.length > 1 ? { row, choices } : undefined;
}

/** Says what each choice means by its label. One that matches `needsText` loses its keys. */
export function withMeanings(
  choices: readonly Choice[],
  { needsText, ...meanings }: Partial<Record<'yes' | 'no' | 'more' | 'needsText', RegExp>>,
): Choice[] {
  return choices.map(({ label, keys }) => ({
    label: label.replace(/\s+/g, ' '),
    keys: needsText?.test(label) ? undefined : keys,
    means: (['yes', 'no', 'more'] as const).find((means) => meanings[means]?.test(label)),
  }));
}

/** Choices that are taken with the arrow keys and Enter, of which `selected` is marked now. */
export function arrowChoices(
  labels: readonly string[],
  selected: number,
  [back, on]: [Key, Key] = ['Up', 'Down'],
): Choice[] {
  if (selected < 0) return [];
  return labels.map((label, index) => ({
    label,
    keys: [...Array<Key>(Math.abs(index - selected)).fill(index < selected ? back : on), 'Enter'],
  }));
}
