import { type Activity, type PaneContext, textWhere } from '@multi-agent-mux/core/adapter';
import { ownPidFile } from './identity.js';

/** The text between the last two rules, if it is the input box. Suggestions in it are faint. */
function draftOf({ pane }: PaneContext): string | undefined {
  const lines = pane.screen.split('\n');
  const rules = lines.flatMap((line, index) => (line.startsWith('─') ? index : []));
  const bottom = rules.findLastIndex((_, index) => /^[❯!]/.test(lines[(rules[index - 1] ?? Number.NaN) + 1] ?? ''));
  if (bottom < 0) return undefined;
  const box = (screen: string) =>
    screen
      .split('\n')
      .slice((rules[bottom - 1] ?? 0) + 1, rules[bottom])
      .join('\n')
      .replace(/^❯/, '')
      .trim();
  // The cursor sits on the first letter of a suggestion, and is not faint.
  const isSuggestion =
    box(textWhere(pane.styledScreen, ({ faint, inverse }) => !faint && !inverse)) === '' &&
    box(textWhere(pane.styledScreen, ({ faint }) => faint)) !== '';
  return isSuggestion ? '' : box(pane.screen);
}

export function activity(context: PaneContext): Activity {
  const { screen } = context.pane;
  const { status, waitingFor } = ownPidFile(context) ?? {};
  const draft = draftOf(context);
  if (status === 'waiting')
    return { state: 'blocked', dialog: waitingFor === 'permission prompt' ? 'permission' : 'other' };
  if (status === 'busy') return { state: 'busy', draft };
  if (status === 'idle' || status === 'shell')
    return draft === undefined ? { state: 'unknown' } : { state: 'idle', draft };
  if (status !== undefined) return { state: 'unknown' };
  // There is no pid file during the dialogs of a first run.
  if (screen.includes('Yes, I trust this folder')) return { state: 'blocked', dialog: 'trust' };
  return /enter to confirm|^\s*❯ \d\. /im.test(screen) ? { state: 'blocked', dialog: 'other' } : { state: 'starting' };
}
