import type { Activity, PaneContext } from '@multi-agent-mux/core/adapter';

/** A profile's name, then the skin's symbol, which is `❯` by default. */
const idlePrompt = /^(?:[a-z0-9][\w-]* )?[^\w\s]{1,2}(?: |$)/u;

/** Voice input, and the echo of a message. One skin has `◉` as its symbol, but alone. */
const otherSigns = /^(?:[●🎤]|◉ (?:[❯⚔Ψ◉✦]|transcribing))/u;

/** The lines between the last two rules that span the screen. Shorter rules frame the messages above. */
function inputBox(screen: string): { box: string[]; above: string } | undefined {
  const lines = screen.split('\n').map((line) => line.trimEnd());
  const widths = lines.map((line) => (/^─+$/.test(line) ? line.length : 0));
  const widest = Math.max(1, ...widths);
  const [top, bottom] = widths.flatMap((width, index) => (width === widest ? index : [])).slice(-2);
  if (top === undefined || bottom === undefined) return undefined;
  return { box: lines.slice(top + 1, bottom), above: lines.slice(0, top).join('\n') };
}

/** Hermes has no record of its state, but puts a sign before the prompt for each one but idle. */
export function activity({ pane: { screen } }: PaneContext): Activity {
  const found = inputBox(screen);
  if (!found) {
    if (/\[y\/n\]:?\s*$/i.test(screen)) return { state: 'blocked', dialog: 'other' };
    return { state: 'unknown' };
  }
  const [first = '', ...rest] = found.box;
  if (first.startsWith('⚠'))
    return { state: 'blocked', dialog: /Allow once|Dangerous Command/.test(found.above) ? 'permission' : 'other' };
  if (/^[🔐🔑✎?]/u.test(first)) return { state: 'blocked', dialog: 'other' };
  if (/^[⚕\u2800-\u28ff]/u.test(first)) return { state: 'busy' };
  if (otherSigns.test(first) || !idlePrompt.test(first)) return { state: 'unknown' };
  // Joined as they wrap, so that a paste marker stays in one piece.
  return { state: 'idle', draft: [first.replace(idlePrompt, ''), ...rest].join('').trim() };
}
