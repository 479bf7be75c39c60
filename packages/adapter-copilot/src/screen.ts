import { type Pane, textOf } from '@multi-agent-mux/core/adapter';

/** The rows of the conversation's part of the screen, and the column at which that starts. */
export interface View {
  rows: string[];
  left: number;
}

const isRule = (row: string) => /^─{10,}$/.test(row);

/** The sidebar ends in a line that runs down the whole screen. A dialog's frame never reaches the first row. */
export function viewOf({ lines }: Pane): View {
  const drawn = lines.filter(({ text }) => text !== '');
  const divider = drawn[0]?.cells.find(
    ({ text, column }) =>
      text === '│' &&
      column > 8 &&
      drawn.every(({ cells }) => cells.some((cell) => cell.column === column && cell.text === '│')),
  );
  if (!divider) return { rows: lines.map(({ text }) => text), left: 0 };
  const rows = lines.map(({ cells }) => textOf(cells.filter(({ column }) => column > divider.column)).trimEnd());
  return { rows, left: divider.column + 1 };
}

/** The rows between the two lowest rules: the input box, or a question. All else that is said is indented. */
export function ruledPanel({ rows }: View) {
  const bottom = rows.findLastIndex(isRule);
  if (bottom < 0) return undefined;
  const top = rows.slice(0, bottom).findLastIndex(isRule);
  return { top, bottom, inside: rows.slice(top + 1, bottom) };
}

/** What is inside the frame of a dialog, without frames and rules. A tall one loses its top. */
export function framedPanel({ rows }: View) {
  const bottom = rows.findLastIndex((row) => /^╰─+╯$/.test(row));
  if (bottom < 0 || rows.slice(bottom).some(isRule)) return undefined;
  const top = rows.slice(0, bottom).findLastIndex((row) => !row.startsWith('│'));
  const inside = rows
    .slice(top + 1, bottom)
    .map((row) => row.replace(/^│ ?| *│$/g, ''))
    .filter((row) => !/^[╭╰]?─+[╮╯]?$/.test(row))
    .map((row) => row.replace(/^│ (.*?) *│$/, '$1'));
  return { inside, hasTop: rows[top]?.startsWith('╭') ?? false };
}

/** Copilot wraps within words as well as between them, so text is compared without its spaces. */
export const squeezed = (text: string | string[]) => [text].flat().join('').replace(/\s/g, '');
