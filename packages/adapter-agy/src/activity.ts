import type { Activity, Pane, PaneContext } from '@multi-agent-mux/core/adapter';

const trustDialog = /^\W*Yes, I trust this folder\s*$/m;
const approvalDialog =
  /^\W*(Requesting permission for:|(Do you want to proceed|Run this command|Allow access to this URL|Allow calling this tool)\?\s*$)/m;
const survey = /^\W*How's the CLI experience so far\?/m;

/** The account check lasts seconds. Later, its words on the screen are only a quotation. */
const accountCheckMs = 60_000;

/** In a mode other than the default, the empty box names that mode. */
const modeHint = /^[\w-]+ mode: .*\(shift\+tab\s+to\s+cycle\)$/s;

/** The screen's parts around the input box, which is the lowest text between two rules that starts with a prompt sign. */
function partsOf({ lines }: Pane) {
  const texts = lines.map(({ text }) => text);
  const rules = texts.flatMap((text, row) => (/^─{10}/.test(text) ? row : []));
  const index = rules.slice(0, -1).findLastIndex((row) => /^[>!]/.test(texts[row + 1] ?? ''));
  const [top, bottom] = index < 0 ? [] : rules.slice(index);
  if (top === undefined || bottom === undefined) return undefined;
  const above = texts.slice(0, top).filter((text) => text.trim());
  const typed = texts
    .slice(top + 1, bottom)
    .join('\n')
    .replace(/^>/, '')
    .trim();
  const letters = lines
    .slice(top + 1, bottom)
    .flatMap(({ cells }) => cells)
    .filter(({ text, column }) => text.trim() && column > 0);
  // A box of plain text in a grey theme must not pass for a hint, so only faint text does.
  const isHint = modeHint.test(typed) || letters.every(({ faint }) => faint);
  const footer = texts.slice(bottom + 1).join('\n');
  return {
    draft: isHint ? '' : typed,
    showsMode: modeHint.test(typed),
    footer,
    around: [...above.slice(-8), footer].join('\n'),
  };
}

/** Agy keeps no state in a file, so the screen is all there is. */
export function activity({ pane, run }: PaneContext): Activity {
  const { screen } = pane;
  const parts = partsOf(pane);
  const hasIdleFooter =
    /\? for shortcuts|\b(NORMAL|INSERT)\b/.test(parts?.footer ?? '') && !parts?.footer.includes('esc to cancel');
  const shown = parts?.around ?? screen;
  // Under an idle footer, a dialog's words are part of the conversation. Only the survey leaves that footer up.
  if (!hasIdleFooter && approvalDialog.test(shown)) return { state: 'blocked', dialog: 'permission' };
  if (!hasIdleFooter && trustDialog.test(shown)) return { state: 'blocked', dialog: 'trust' };
  if (survey.test(shown)) return { state: 'blocked', dialog: 'other' };
  if (/verifying your account eligibility/i.test(shown) && Date.now() - run.startedAt < accountCheckMs)
    return { state: 'starting' };
  if (!parts) return { state: screen.trim() ? 'unknown' : 'starting' };
  const { draft, footer, showsMode } = parts;
  if (footer.includes('esc to cancel')) return { state: 'busy', draft };
  // The hint may give way to a draft.
  return { state: hasIdleFooter || showsMode || draft ? 'idle' : 'unknown', draft };
}
