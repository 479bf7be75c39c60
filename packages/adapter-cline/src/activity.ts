import { stripVTControlCharacters } from 'node:util';
import type { Activity, Pane, PaneContext } from '@multi-agent-mux/core/adapter';
import { begunBy, isInTurn, rowOf } from './store.js';

const greeting = 'What can I do for you?';
const placeholders = [greeting, 'Ask anything...', 'Plan something...'];

/** The input box: from `❯` to the next rule like the one above it, with the mode switch below it. */
const inputBox = /^( *)(─{20,}) *\n *❯((?:(?!\n\1\2 *\n).)*)\n\1\2 *\n(?=[^─]*\bPlan\b[^─]*\bAct\b)/gms;

// biome-ignore lint/suspicious/noControlCharactersInRegex: colour sequences start with ESC
const paddingRow = /\x1b\[48;[\d;]+m( {30,})\x1b\[48;/;

/** A menu leaves the input box in view and has no fixed words. What all share is a panel in the middle of the screen. */
function hasPanel({ styledScreen }: Pane, width: number): boolean {
  return styledScreen.split('\n').some((line) => {
    const match = paddingRow.exec(line);
    if (!match?.[1]) return false;
    const left = stripVTControlCharacters(line.slice(0, match.index)).length;
    return left > 4 && Math.abs(2 * left + match[1].length - width) <= 2;
  });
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
  const box = [...pane.screen.matchAll(inputBox)].at(-1);
  if (!box) {
    if (pane.screen.includes('Cline needs permission')) return { state: 'blocked', dialog: 'permission' };
    // A question from the model takes the place of the input box.
    if (pane.screen.includes('Connect a model provider') || isWorking(context))
      return { state: 'blocked', dialog: 'other' };
    return { state: pane.title.startsWith('> ') ? 'unknown' : 'starting' };
  }
  const [, indent = '', rule = '', content = ''] = box;
  if (hasPanel(pane, 2 * indent.length + rule.length)) return { state: 'blocked', dialog: 'other' };
  if (isLoading(context, content.trim())) return { state: 'starting' };
  const draft = placeholders.includes(content.trim()) ? '' : content.trim();
  // Only the line above the box counts, since a reply may quote the spinner.
  const lineAbove = pane.screen.slice(0, box.index).trimEnd().split('\n').at(-1) ?? '';
  const isBusy = isWorking(context) || /^ *[\u2800-\u28ff] Thinking\.\.\. \(esc to cancel\)/.test(lineAbove);
  return { state: isBusy ? 'busy' : 'idle', draft };
}
