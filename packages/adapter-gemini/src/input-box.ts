import type { Pane, ScreenLine } from '@multi-agent-mux/core/adapter';

export interface InputBox {
  row: number;
  draft: string;
  /** In shell mode and in a search of the history, Enter sends no message. */
  takesMessages: boolean;
}

const prompt = /^ ([>*!]|\(r:\))( |$)/;
/** One of these, after two spaces, fills an empty box. The terminal's cursor is often left elsewhere, so it tells nothing. */
const hints = [
  'Type your message or @path/to/file',
  'Type your shell command',
  "Press 'Esc' for NORMAL mode.",
  "Press 'i' for INSERT mode.",
];
const textColumn = 3;

const isRule = (line: ScreenLine | undefined) => /^─+$/.test(line?.text ?? '');
const backgroundOf = ({ cells }: ScreenLine) => cells[1]?.background;

/** Past messages are drawn as the input box is, so it is the last of them, unless a dialog is drawn below that. */
export function inputBox({ lines }: Pane): InputBox | undefined {
  const row = lines.findLastIndex(({ text }) => prompt.test(text));
  const [first, ...below] = lines.slice(row);
  if (row < 0 || !first || below.some(({ text }) => /^ ?[╭│╰✦]|^ Chat Sessions/.test(text))) return undefined;
  // A host may drop the background of an empty line, which a draft can hold.
  const end = below.findIndex(
    (line) => line.text !== '' && (/^ {0,2}\S/.test(line.text) || backgroundOf(line) !== backgroundOf(first)),
  );
  const rows = [first, ...(end < 0 ? below : below.slice(0, end))].map(({ text }) => text.slice(textColumn));
  // Under `CI` it has neither a background nor rules, and only an empty line parts it from a footer that may be indented.
  if (backgroundOf(first) === undefined && !isRule(lines[row - 1]) && rows.lastIndexOf('') > 0)
    rows.splice(rows.lastIndexOf(''));
  // While Gemini CLI runs a command of its own it draws no box, and the rule of its status is below the command's echo.
  const ownRules = isRule(lines[row - 1]) ? 1 : 0;
  if (below.filter(isRule).length > ownRules) return undefined;
  const shown = rows.join('\n').trimEnd();
  const isHint = shown.startsWith('  ') && hints.includes(shown.replace(/\s+/g, ' ').trim());
  // A box without its hint holds something, if only spaces.
  const draft = isHint ? '' : shown || ' ';
  return { row, draft, takesMessages: /^ [>*]/.test(first.text) };
}
