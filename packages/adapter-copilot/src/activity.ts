import { join } from 'node:path';
import { type Activity, type PaneContext, readJson } from '@multi-agent-mux/core/adapter';
import { framedPanel, ruledPanel, squeezed, viewOf } from './screen.js';

const spinner = /(?:^|\s)[∙○◎◉●] /;

function kindOfFrame(inside: string[]): Activity['dialog'] {
  const text = squeezed(inside);
  // A command is shown above the question, and could hold the words of any dialog.
  if (/Doyoutrustthefilesinthisfolder\?❯?1\.Yes❯?2\.Yes,andrememberthisfolder[^?]*$/.test(text)) return 'trust';
  return /Doyouwantto.*1\.Yes|\d\.No,andtellCopilot/.test(text) ? 'permission' : 'other';
}

/** In a narrow pane, the name of these modes pushes the spinner out of the footer. */
function isWorkingUnseen({ home, conversationId = '' }: PaneContext, footer: string): boolean {
  if (!/^ *(-- INSERT -- *· *)?(Plan|Auto)/.test(footer) || /\/ ?commands/.test(footer)) return false;
  const open = readJson<Record<string, { working: boolean }>>(join(home, 'open-sessions-state.json'));
  return open?.[conversationId]?.working === true;
}

export function activity(context: PaneContext): Activity {
  const { cursor, screen } = context.pane;
  const view = viewOf(context.pane);
  const frame = framedPanel(view);
  if (frame) return { state: 'blocked', dialog: kindOfFrame(frame.inside) };

  const panel = ruledPanel(view);
  if (!panel || panel.top < 0 || !panel.inside[0]?.startsWith('❯')) {
    if (/enter\w+·ctrl\+ddecline/.test(squeezed(panel?.inside ?? []))) return { state: 'blocked', dialog: 'question' };
    if (/esc(to)?(close|cancel|back)/i.test(squeezed(view.rows))) return { state: 'blocked', dialog: 'other' };
    return { state: panel || /\[Sessions\]/.test(screen) ? 'unknown' : 'starting' };
  }

  // The box shows no hint, so all that is in it was typed. Only the cursor or a second row shows a draft of spaces.
  const { top, bottom, inside } = panel;
  const hasCursor = cursor !== undefined && cursor.row > top && cursor.row < bottom;
  const hasSpaces = inside.length > 1 || (hasCursor && cursor.column > view.left + 2);
  const text = inside.map((row) => row.slice(2)).join('\n');
  const draft = text.trim() || (hasSpaces ? ' ' : '');

  const footer = view.rows[bottom + 1] ?? '';
  if (/[∙○◎◉●] (Loading|Resuming)/.test(footer)) return { state: 'starting', draft };
  // A command such as `/compact` has its spinner above the box, at the very edge.
  const runsCommand = view.rows.slice(Math.max(0, top - 3), top).some((row) => /^[∙○◎◉●] /.test(row));
  if (spinner.test(footer) || runsCommand || isWorkingUnseen(context, footer)) return { state: 'busy', draft };
  // After a resume the cursor can stay hidden in a box that works, so that counts only beside the sidebar.
  const isInSidebar = view.left > 0 && (cursor?.isVisible === false || /→ ?focus/.test(footer));
  // Help hides the footer, and Vim's normal mode drops a paste.
  const takesText = footer !== '' && !footer.includes('-- NORMAL') && !isInSidebar && (!cursor || hasCursor);
  return takesText ? { state: 'idle', draft } : { state: 'unknown' };
}
