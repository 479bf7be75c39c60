import type { Activity, Typing } from '../adapter/contract.js';
import type { Envelope } from '../registry/envelopes.js';

/** An escape could end the paste and turn the rest into keystrokes, so control characters become their symbols. */
function withoutControls(text: string): string {
  return text.replace(/\r\n?/g, '\n').replace(/[^\P{Cc}\n\t]/gu, (control) => {
    const code = control.charCodeAt(0);
    return code < 0x20 ? String.fromCharCode(0x2400 + code) : '\ufffd';
  });
}

/**
 * What is pasted for an envelope. The label keeps a leading `/` or `!` from being a command, and holds the nonce.
 * The last space keeps a final `\`, `/word` or `@word` from taking the Enter.
 */
export function pasteFor({ id, kind, sender, text }: Envelope): string {
  const origin = kind === 'message' || kind === 'job' || sender ? ` from ${sender ?? 'the operator'}` : '';
  return `[mam ${id}${kind === 'message' ? '' : ` ${kind}`}${origin}] ${withoutControls(text).trimEnd()} `;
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

/** Whether Enter would now submit this paste and nothing else. */
export function isReadyToSubmit({ state, draft }: Activity, paste: string, { pasteMarker }: Typing): boolean {
  if (state !== 'idle' || draft === '') return false;
  if (draft === undefined) return true;
  // A key that came just before the paste could make it a command.
  const startsWell = draft.trimStart().startsWith('[');
  const isTail = (text: string) => essence(text) !== '' && essence(paste).endsWith(essence(text));
  if (isTail(draft)) return startsWell || !draft.includes(paste.split(/[ \]]/, 2).join(' '));

  const markers = pasteMarker && new RegExp(pasteMarker, 'g');
  const count = markers && draft.match(markers)?.length;
  if (!count || !startsWell) return false;
  const unfolded = draft.replace(markers, '');
  return essence(unfolded) === '' || isTail(unfolded) || lacksOnlyLines(unfolded, paste, count);
}
