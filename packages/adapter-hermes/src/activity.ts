import type { Activity, Pane, PaneContext, ScreenLine } from '@multi-agent-mux/core/adapter';
import { textOf } from '@multi-agent-mux/core/adapter';

/** A profile's name, then the skin's symbol, which is `❯` by default. */
const idlePrompt = /^(?:[a-z0-9][\w-]* )?[^\w\s]{1,2}(?: |$)/u;

/** Voice input, and the echo of a message. One skin has `◉` as its symbol, but alone. */
const otherSigns = /^(?:[●🎤]|◉ (?:[❯⚔Ψ◉✦]|transcribing))/u;

/** On a narrower screen Hermes leaves out the rule below the input box. */
const fullChromeColumns = 64;

/** The input box is framed by the last rules that span the screen. Shorter rules frame the messages above. */
function inputBoxOf({ lines }: Pane): { box: ScreenLine[]; above: string } | undefined {
  const widths = lines.map(({ text }) => (/^─+$/.test(text) ? text.length : 0));
  const width = widths.findLast(Boolean) ?? 0;
  // Rules that were drawn before the pane shrank are still there, wrapped to its width.
  const screenWidth = Math.max(
    1,
    ...lines.map(({ cells }) => (cells.findLast(({ text }) => text.trim())?.column ?? 0) + 1),
  );
  const rules = widths.flatMap((each, row) => (each === width && width >= screenWidth - 1 ? row : []));
  const end = lines.findLastIndex(({ text }) => text) + 1;
  const [top, bottom] = width < fullChromeColumns ? [rules.at(-1), end] : rules.slice(-2);
  if (top === undefined || bottom === undefined || bottom <= top + 1) return undefined;
  const above = lines.slice(0, top).map(({ text }) => text);
  return { box: lines.slice(top + 1, bottom), above: above.join('\n') };
}

/** Hermes has no record of its state, but puts a sign before the prompt for each one but idle. */
export function activity({ pane }: PaneContext): Activity {
  const found = inputBoxOf(pane);
  if (!found) return /\[y\/n\]:?\s*$/i.test(pane.screen) ? { state: 'blocked', dialog: 'other' } : { state: 'unknown' };
  const { box, above } = found;
  const [first = '', ...rest] = box.map(({ text }) => text);
  if (first.startsWith('⚠'))
    return { state: 'blocked', dialog: /Allow once|Dangerous Command/.test(above) ? 'permission' : 'other' };
  if (/^[✎?]/u.test(first) && /needs your input/.test(above)) return { state: 'blocked', dialog: 'question' };
  // A long draft scrolls its sign out of the box, and then starts in the middle of the text.
  const hasScrolled =
    box.length >= 4 && !/^[^\p{ASCII}\p{L}]/u.test(first) && !/^[\w-]+ [^\p{ASCII}\p{L}]/u.test(first);
  if (hasScrolled) return { state: 'idle', draft: [first, ...rest].join('').trim() || ' ' };
  if (/^[🔐🔑✎?]/u.test(first)) return { state: 'blocked', dialog: 'other' };
  if (/^[⚕\u2800-\u28ff]/u.test(first)) return { state: 'busy' };
  if (otherSigns.test(first) || !idlePrompt.test(first)) return { state: 'unknown' };
  // Joined as they wrap, so that a paste marker stays in one piece. Voice mode adds a hint in italics.
  const typed = box.map(({ cells }) => textOf(cells.filter(({ italic }) => !italic))).join('');
  return { state: 'idle', draft: `${typed} `.replace(idlePrompt, '').trim() || '\n'.repeat(rest.length) };
}
