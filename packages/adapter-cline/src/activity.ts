import type { Activity, Cell, Pane, PaneContext, ScreenLine } from '@multi-agent-mux/core/adapter';
import { begunBy, isInTurn, rowOf } from './store.js';

const greeting = 'What can I do for you?';
const placeholders = [greeting, 'Ask anything...', 'Plan something...'];

/** The input box: from `❯` to the next rule like the one above it, with the mode switch below it. */
function inputBoxOf({ lines }: Pane) {
  const texts = lines.map(({ text }) => text);
  const top = texts.findLastIndex((text, row) => /^ *─{20,}$/.test(text) && /^ *❯/.test(texts[row + 1] ?? ''));
  const bottom = texts.indexOf(texts[top] ?? '', top + 1);
  if (top < 0 || bottom < 0 || !/\bPlan\b.*\bAct\b/s.test(texts.slice(bottom).join('\n'))) return undefined;
  const rule = texts[top] ?? '';
  return {
    top,
    bottom,
    screenWidth: rule.length + rule.indexOf('─'),
    content: texts
      .slice(top + 1, bottom)
      .join('\n')
      .replace(/^ *❯/, '')
      .trim(),
    // Only the line above the box counts, since a reply may quote the spinner. A scroll bar is no text.
    lineAbove: texts.slice(0, top).findLast((text) => /[^\s▀▄█]/.test(text)) ?? '',
  };
}

type InputBox = NonNullable<ReturnType<typeof inputBoxOf>>;

/** Whether a row has a wide stretch of one background in its middle, with a margin of another on both sides. */
function crossesPanel(cells: readonly Cell[], screenWidth: number): boolean {
  const middle = cells.findIndex(({ column }) => column >= screenWidth / 2);
  const background = cells[middle]?.background;
  const left = cells.findLast((cell, index) => index < middle && cell.background !== background)?.column;
  const right =
    cells.find((cell, index) => index > middle && cell.background !== background)?.column ??
    (cells.at(-1)?.column ?? 0) + 1;
  if (background === undefined || left === undefined) return false;
  return left >= 4 && right - left > 30 && Math.abs(left + right + 1 - screenWidth) <= 2;
}

/** A menu can leave the input box in view, and has no fixed words. It is a panel in the middle of the screen. */
function showsPanel({ lines }: Pane, { top, screenWidth }: InputBox): boolean {
  const plain = lines[top]?.cells.at(-1)?.background;
  const offersEscape = ({ text, cells }: ScreenLine) =>
    /Esc (to )?(close|cancel)/.test(text) && cells.find((cell) => cell.text === 'E')?.background !== plain;
  return lines.some((line) => crossesPanel(line.cells, screenWidth) || offersEscape(line));
}

/** SIGKILL leaves a row in its turn, so only a status written since the launch counts. */
function isWorking(context: PaneContext): boolean {
  return [rowOf(context, context.conversationId), ...begunBy(context)].some(
    (row) => row && isInTurn(row) && Date.parse(row.updatedAt) >= context.run.startedAt,
  );
}

/** On a resume the input box is drawn before the conversation is loaded. The title changes once it is. */
function isLoading(context: PaneContext, placeholder: string): boolean {
  if (context.pane.title.startsWith('> ') || placeholder === greeting) return false;
  const row = rowOf(context, context.conversationId);
  return row !== undefined && Date.parse(row.updatedAt) < context.run.startedAt;
}

export function activity(context: PaneContext): Activity {
  const { pane } = context;
  const box = inputBoxOf(pane);
  if (!box) {
    if (pane.screen.includes('Cline needs permission')) return { state: 'blocked', dialog: 'permission' };
    // A question from the model takes the place of the input box.
    if (pane.screen.includes('Cline is asking a question')) return { state: 'blocked', dialog: 'question' };
    if (/Connect a model provider|Esc (to )?(close|cancel)/.test(pane.screen) || isWorking(context))
      return { state: 'blocked', dialog: 'other' };
    return { state: pane.title.startsWith('> ') ? 'unknown' : 'starting' };
  }
  const { content, lineAbove } = box;
  if (isLoading(context, content)) return { state: 'starting' };
  const { cursor } = pane;
  const hasCursor = cursor?.isVisible && cursor.row > box.top && cursor.row < box.bottom;
  if (!hasCursor && showsPanel(pane, box)) return { state: 'blocked', dialog: 'other' };
  // The cursor is also away while a frame is being drawn.
  if (cursor && !hasCursor) return { state: 'unknown' };
  // An empty box shows its placeholder, so a blank one holds spaces or new lines.
  const draft = placeholders.includes(content) ? '' : content || ' ';
  const isBusy = isWorking(context) || /^ *[\u2800-\u28ff] Thinking\.\.\. \(esc to cancel\)/.test(lineAbove);
  return { state: isBusy ? 'busy' : 'idle', draft };
}
