import type { Activity, Pane, PaneContext } from '@multi-agent-mux/core/adapter';
import { kindOf, lastBox, quotaNotice } from './dialogs.js';
import { isLoading } from './identity.js';
import { inputBox } from './input-box.js';

/** The title says whether a turn is going on, unless the user has turned that off. Then the line above the box does. */
function isWorking({ title, lines }: Pane, boxRow: number): boolean {
  const status = lines.slice(Math.max(0, boxRow - 10), boxRow).map(({ text }) => text);
  // A compression is no turn, and the box takes messages meanwhile.
  if (status.some((text) => /^[ ⠀-⣿]{1,2}Compressing chat history$/.test(text))) return true;
  if (/^[◇✦⏲✋]/.test(title)) return !title.startsWith('◇');
  return /Thinking\.\.\.|\(esc to cancel|Executing Hook/.test(status.join(' ').replace(/\s+/g, ' '));
}

export async function activity(context: PaneContext): Promise<Activity> {
  const { pane } = context;
  const input = inputBox(pane);
  if (!input) {
    const box = lastBox(pane);
    const dialog = box && kindOf(box);
    // The answered trust dialog stays on the screen until the new process draws over it.
    if (dialog === 'trust' && /is\s+restarting\s+to\s+apply/.test(pane.screen)) return { state: 'starting' };
    if (dialog === 'other' && /^[✦⏲]/.test(pane.title)) return { state: 'busy' };
    const retryAfterLimit = box && quotaNotice(box);
    if (retryAfterLimit) return { state: 'blocked', dialog, retryAfterLimit };
    if (dialog) return { state: 'blocked', dialog };
    return { state: pane.screen.trim() === '' ? 'starting' : 'unknown' };
  }
  const { draft, row, takesMessages } = input;
  if (await isLoading(context)) return { state: 'starting', draft };
  if (isWorking(pane, row)) return { state: 'busy', draft };
  return takesMessages ? { state: 'idle', draft } : { state: 'blocked', dialog: 'other' };
}
