import { type Activity, type Cell, isMuted, type Pane, type PaneContext, textOf } from '@multi-agent-mux/core/adapter';
import { ownPidFile } from './identity.js';

/** The upper rule of an input box that has scrolled, which then shows no prompt sign. */
const scrolledRule = /^─+ ↑ \d+ more/;

/** The rows of the input box, which is the lowest text between two rules that starts with a prompt sign. */
function inputBoxOf({ lines }: Pane): { top: number; bottom: number } | undefined {
  const rules = lines.flatMap(({ text }, row) => (text.startsWith('─') ? row : []));
  const isTop = (row: number) => /^[❯!]/.test(lines[row + 1]?.text ?? '') || scrolledRule.test(lines[row]?.text ?? '');
  // In a small pane, a notice above a full box pushes its lower rule off the screen.
  if (lines.slice(rules.at(-1)).every(({ text }) => text) && isTop(rules.at(-1) ?? -2)) rules.push(lines.length);
  const index = rules.slice(0, -1).findLastIndex(isTop);
  return index < 0 ? undefined : { top: rules[index] as number, bottom: rules[index + 1] as number };
}

/** A suggestion has the cursor on its first letter, and the rest in the theme's quiet colour, which the footer also uses. */
function isSuggestion([first, ...rest]: Cell[], footer: Pane['lines'], { cursor }: Pane): boolean {
  if (!first || !(first.inverse || isMuted(first) || (cursor?.isVisible && cursor.column === first.column)))
    return false;
  // Claude Code offers these only while nothing has been typed, which is all that shows when colour is off.
  if (footer.some(({ text }) => /(^ *|· )(\? for shortcuts|← for agents)/.test(text)) && first.inverse) return true;
  // It shows this one after a failed login, also when suggestions are off.
  if (textOf([first, ...rest]) === 'Oncefixed,sendamessage') return true;
  // Commands, files and folded pastes in a draft have colours of their own.
  if (/[/@[]/.test(first.text) || rest.length === 0) return false;
  const quiet = footer.flatMap(({ cells }) => cells).find(({ text }) => text === '·' || text === '(')?.foreground;
  return rest.every((cell) => isMuted(cell) || (quiet !== undefined && cell.foreground === quiet));
}

function draftOf(pane: Pane): string | undefined {
  const box = inputBoxOf(pane);
  if (!box) return undefined;
  const rows = pane.lines.slice(box.top + 1, box.bottom);
  const letters = rows
    .flatMap(({ cells }) => cells)
    .filter(({ text, column }) => text.trim() && !(text === '❯' && column === 0));
  if (isSuggestion(letters, pane.lines.slice(box.bottom + 1), pane)) return '';
  const text = rows
    .map(({ cells }) => textOf(cells).trimEnd())
    .join('\n')
    .replace(/^❯/, '')
    .trim();
  // A person who has typed only new lines has still begun a draft.
  return text || '\n'.repeat(rows.length - 1);
}

/** Only the footer counts, since the conversation keeps such a line after it has been called off. */
function plannedRetry(pane: Pane): string | undefined {
  const footer = pane.lines.slice(inputBoxOf(pane)?.bottom).map(({ text }) => text.trim());
  return /Continuing (automatically|shortly).*?esc to cancel/.exec(footer.join(' '))?.[0];
}

const dialogs: Record<string, Activity['dialog']> = { 'permission prompt': 'permission', 'input needed': 'question' };

export function activity(context: PaneContext): Activity {
  const { screen } = context.pane;
  const { status, waitingFor = '' } = ownPidFile(context) ?? {};
  const draft = draftOf(context.pane);
  if (status === 'waiting') return { state: 'blocked', dialog: dialogs[waitingFor] ?? 'other' };
  if (status === 'busy') return { state: 'busy', draft };
  if (status === 'idle' || status === 'shell')
    return draft === undefined
      ? { state: 'unknown' }
      : {
          state: 'idle',
          draft,
          retryAfterLimit: plannedRetry(context.pane),
          ...(status === 'shell' && { hasBackgroundWork: true }),
        };
  if (status !== undefined) return { state: 'unknown' };
  // There is no pid file during the dialogs of a first run.
  if (/Yes,\s+I\s+trust\s+this\s+(folder|repository)/.test(screen)) return { state: 'blocked', dialog: 'trust' };
  return /enter to confirm|^\s*❯ \d\. /im.test(screen) ? { state: 'blocked', dialog: 'other' } : { state: 'starting' };
}
