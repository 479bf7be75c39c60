import type { Activity, Pane, PaneContext } from '@multi-agent-mux/core/adapter';

/** The lowest box on the screen, the lines just above it and the key hints below it. */
export function composerOf({ lines }: Pane) {
  const top = lines.findLastIndex(({ text }) => /^ *╭─.*╮$/.test(text));
  const bottom = lines.findLastIndex(({ text }) => /^ *╰─.*╯$/.test(text));
  if (top < 0 || bottom < top) return undefined;
  const textsOf = (from: number, to?: number) => lines.slice(Math.max(0, from), to).map(({ text }) => text);
  // A box that has scrolled has a scroll bar inside its right edge.
  const rows = textsOf(top + 1, bottom).map((text) => text.replace(/^ *│|[\u2581-\u2588]? *│$/g, '').trim());
  const letters = lines
    .slice(top + 1, bottom)
    .flatMap(({ cells }) => cells)
    .filter(({ text }) => /[^\s│❯]/.test(text));
  return {
    above: textsOf(top - 4, top).join('\n'),
    text: rows.join('\n').replace(/^❯/, '').trim(),
    isItalic: letters.every(({ italic }) => italic),
    edge: lines[bottom]?.text ?? '',
    hints: textsOf(bottom + 1).join('\n'),
  };
}

function dialogOf({ screen, title }: Pane): Activity['dialog'] {
  if (title.includes('Action Required') || /always-approve|No, reject/.test(screen)) return 'permission';
  return /\[stop\]$/m.test(screen) ? 'question' : 'other';
}

/** The screen decides: after an early Ctrl+C, the event log and the title both stay in a turn that is over. */
export function activity({ pane }: PaneContext): Activity {
  const { screen } = pane;
  const lastLine = screen.trimEnd().split('\n').at(-1) ?? '';
  if (/\d\/\d+:select|Tab:next (option|answer)/.test(lastLine)) return { state: 'blocked', dialog: dialogOf(pane) };

  const composer = composerOf(pane);
  if (!composer) {
    if (/Do\s+you\s+trust\s+the\s+contents/.test(screen)) return { state: 'blocked', dialog: 'trust' };
    if (/Esc close/.test(screen)) return { state: 'blocked', dialog: 'other' };
    return { state: screen.includes('[Dashboard]') ? 'unknown' : 'starting' };
  }
  const { above, text, isItalic, hints } = composer;
  // A suggestion looks like a draft, but Enter would not send it.
  const isSuggestion = isItalic || (hints.includes('accept suggestion') && !hints.includes('Enter:'));
  const draft = isSuggestion ? '' : text;
  if (hints.includes('Ctrl+c:cancel') || /\[stop\]$/m.test(above)) return { state: 'busy', draft };
  // These hints go when a picker or the scrollback has the keyboard. A narrow screen shows only the first.
  if (/Shift\+Tab:mode|Enter:send|accept suggestion/.test(hints)) return { state: 'idle', draft };
  return /Esc close/.test(screen) ? { state: 'blocked', dialog: 'other' } : { state: 'unknown' };
}
