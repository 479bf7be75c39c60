import type { Activity, PaneContext } from '@multi-agent-mux/core/adapter';

const trustDialog = /^\W*Yes, I trust this folder\s*$/m;
const approvalDialog =
  /^\W*(Requesting permission for:|(Do you want to proceed|Run this command|Allow access to this URL|Allow calling this tool)\?\s*$)/m;
const survey = /^\W*How's the CLI experience so far\?/m;

/** The account check lasts seconds. Later, its words on the screen are only a quotation. */
const accountCheckMs = 60_000;

/** The screen's parts around the input box, which lies between the last two rules. */
function partsOf(screen: string) {
  const lines = screen.split('\n');
  const [top, bottom] = lines.flatMap((line, index) => (/^─{10}/.test(line) ? index : [])).slice(-2);
  if (top === undefined || bottom === undefined || !/^[>!]/.test(lines[top + 1] ?? '')) return undefined;
  const above = lines.slice(0, top).filter((line) => line.trim());
  const box = lines.slice(top + 1, bottom).join('\n');
  const footer = lines.slice(bottom + 1).join('\n');
  return { draft: box.replace(/^>/, '').trim(), footer, around: [...above.slice(-8), footer].join('\n') };
}

/** Agy keeps no state in a file, so the screen is all there is. */
export function activity({ pane: { screen }, run }: PaneContext): Activity {
  const parts = partsOf(screen);
  const hasIdleFooter = parts?.footer.includes('? for shortcuts');
  const shown = parts?.around ?? screen;
  // Under an idle footer, a dialog's words are part of the conversation. Only the survey leaves that footer up.
  if (!hasIdleFooter && approvalDialog.test(shown)) return { state: 'blocked', dialog: 'permission' };
  if (!hasIdleFooter && trustDialog.test(shown)) return { state: 'blocked', dialog: 'trust' };
  if (survey.test(shown)) return { state: 'blocked', dialog: 'other' };
  if (/verifying your account eligibility/i.test(shown) && Date.now() - run.startedAt < accountCheckMs)
    return { state: 'starting' };
  if (!parts) return { state: screen.trim() ? 'unknown' : 'starting' };
  const { draft, footer } = parts;
  if (footer.includes('esc to cancel')) return { state: 'busy', draft };
  // The hint may give way to a draft.
  return { state: hasIdleFooter || draft ? 'idle' : 'unknown', draft };
}
