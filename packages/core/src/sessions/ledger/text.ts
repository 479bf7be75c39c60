import type { Activity, Typing } from '../../adapter/contract.js';
import type { Envelope } from '../../store/envelopes.js';

/** An escape could end the paste and turn the rest into keystrokes, so control characters become their symbols. */
function withoutControls(text: string): string {
  return text.replace(/\r\n?/g, '\n').replace(/[^\P{Cc}\n\t]/gu, (control) => {
    const code = control.charCodeAt(0);
    return code < 0x20 ? String.fromCharCode(0x2400 + code) : '\ufffd';
  });
}

/**
 * Many agents attach the file that a message names after an `@`, and read it outside any sandbox. A worker's message quotes
 * what other workers and checks have said, so an `@` whose path could leave the folder becomes a sign that looks like it.
 */
export const withoutMentions = (text: string) => text.replace(/(?<![A-Za-z\d])@(?=[^\s\w@]|\S*(\.\.|\\|:\S))/g, '＠');

/**
 * What is pasted for an envelope. The label keeps a leading `/` or `!` from being a command, and holds the nonce.
 * The last space keeps a final `\`, `/word` or `@word` from taking the Enter.
 */
export function pasteFor({ id, kind, sender, text }: Envelope): string {
  const origin = kind === 'message' || kind === 'job' || sender ? ` from ${sender ?? 'the operator'}` : '';
  const label = `[mam ${id}${kind === 'message' ? '' : ` ${kind}`}${origin}]`;
  const body = withoutControls(text).trimEnd();
  // Agents title a conversation after its first words. Those of an onboarding are mam's own, and no command.
  return kind === 'onboarding' ? `${body} ${label} ` : `${label} ${body} `;
}

/** An input box wraps, indents and scrolls its text, so only letters, digits and the signs of a command are compared. */
const essence = (text: string) =>
  text
    .normalize('NFKC')
    .replace(/\s/g, '')
    // Some draw a tab as `^I`, and some drop what looks like the remains of a bracketed paste's `[200~` and `[201~`.
    .replace(/\^I|(?:\[2)?0[01]~|[^\p{L}\p{N}!/]/gu, '');

/** Whether `shown` is the paste with at most `gaps` whole lines left out, as for images that an agent attaches. */
function lacksOnlyLines(shown: string, paste: string, gaps: number): boolean {
  let rest = essence(shown);
  let skipped = 0;
  for (const line of paste.split('\n').map(essence)) {
    if (rest.startsWith(line)) rest = rest.slice(line.length);
    else skipped += 1;
  }
  return rest === '' && skipped <= gaps;
}

/** How the input box shows this paste, if it holds that and nothing else: as its text, or folded into a marker. */
export function formOfPaste(draft: string, paste: string, { pasteMarker }: Typing): 'text' | 'folded' | undefined {
  // A key that came just before the paste could make it a command.
  const startsWell = [paste.charAt(0), '['].includes(draft.trimStart().charAt(0));
  const isTail = (text: string) => essence(text) !== '' && essence(paste).endsWith(essence(text));
  if (isTail(draft)) return startsWell || !draft.includes(paste.slice(0, 17)) ? 'text' : undefined;

  const markers = pasteMarker && new RegExp(pasteMarker, 'g');
  // A narrow box wraps a marker like any other text.
  const joined = draft.replace(/\s*\n\s*/g, ' ');
  const count = markers && joined.match(markers)?.length;
  if (!count || !startsWell) return undefined;
  const unfolded = joined.replace(markers, '');
  return essence(unfolded) === '' || isTail(unfolded) || lacksOnlyLines(unfolded, paste, count) ? 'folded' : undefined;
}

/** Whether Enter would now submit this paste and nothing else. */
export function isReadyToSubmit({ state, draft }: Activity, paste: string, typing: Typing): boolean {
  return state === 'idle' && (draft === undefined || formOfPaste(draft, paste, typing) !== undefined);
}

/** Whether nobody has added to the paste. Unlike the check before Enter, this also counts a sign at its end. */
export function isUntouched(draft: string, paste: string, typing: Typing): boolean {
  const lastSign = (text: string) => /[!-/:-@[-`{-~]*$/.exec(text.trimEnd().slice(-8))?.[0].slice(-1);
  const form = formOfPaste(draft, paste, typing);
  return form === 'folded'
    ? [']', lastSign(paste)].includes(lastSign(draft))
    : form === 'text' && lastSign(draft) === lastSign(paste);
}

/** Whether `rest` is what keys that delete have left of `whole`. */
export const isRestOf = (rest: string, whole: string) => essence(whole).includes(essence(rest));
