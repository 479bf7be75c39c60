import type { Pane, ScreenLine } from '@multi-agent-mux/core/adapter';

export interface InputBox {
  row: number;
  draft: string;
  /** In shell mode and in a search of the history, Enter sends no message. */
  takesMessages: boolean;
}

const prompt = /^ ([>*!]|\(r:\))( |$)/;
const hint = /^ {2}(Type your (message|shell)|Press '(Esc|i)' for (NORMAL|INSERT))/;
const textColumn = 3;

const backgroundOf = ({ cells }: ScreenLine) => cells[1]?.background;

/** Past messages are drawn as the input box is, so it is the last of them, unless a dialog is drawn below that. */
export function inputBox({ lines, cursor }: Pane): InputBox | undefined {
  const row = lines.findLastIndex(({ text }) => prompt.test(text));
  const [first, ...below] = lines.slice(row);
  if (row < 0 || !first || below.some(({ text }) => /^ ?[╭│╰✦]|^ Chat Sessions/.test(text))) return undefined;
  const end = below.findIndex((line) => /^ {0,2}\S/.test(line.text) || backgroundOf(line) !== backgroundOf(first));
  const rows = [first, ...(end < 0 ? below : below.slice(0, end))].map(({ text }) => text.slice(textColumn));
  // While Gemini CLI runs a command of its own it draws no box, and the cursor is below the command's echo.
  if (cursor && (cursor.row < row || cursor.row >= row + rows.length || cursor.column < textColumn)) return undefined;
  const isHint = hint.test(rows[0] ?? '') && (!cursor || (cursor.row === row && cursor.column === textColumn));
  // A box without its hint holds something, if only spaces.
  const draft = isHint ? '' : rows.join('\n').trimEnd() || ' ';
  return { row, draft, takesMessages: /^ [>*]/.test(first.text) };
}
