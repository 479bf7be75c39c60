import type { Activity, PaneContext } from '@multi-agent-mux/core/adapter';

/** The lowest box on the screen, the lines just above it and the key hints below it. */
function composerOf(screen: string) {
  const lines = screen.split('\n');
  const top = lines.findLastIndex((line) => /^ *╭─+.*╮ *$/.test(line));
  const bottom = lines.findLastIndex((line) => /^ *╰─.*╯ *$/.test(line));
  if (top < 0 || bottom < top) return undefined;
  const rows = lines.slice(top + 1, bottom).map((line) => line.replace(/^ *│|│ *$/g, '').trim());
  return {
    above: lines.slice(Math.max(0, top - 4), top).join('\n'),
    text: rows.join('\n').replace(/^❯/, '').trim(),
    hints: lines.slice(bottom + 1).join('\n'),
  };
}

/** The screen decides: after an early Ctrl+C, the event log and the title both stay in a turn that is over. */
export function activity({ pane: { screen } }: PaneContext): Activity {
  const lastLine = screen.trimEnd().split('\n').at(-1) ?? '';
  if (/\d\/\d+:select/.test(lastLine))
    return { state: 'blocked', dialog: /always-approve|No, reject/.test(screen) ? 'permission' : 'other' };

  const composer = composerOf(screen);
  if (!composer) {
    if (screen.includes('Do you trust the contents of this directory?')) return { state: 'blocked', dialog: 'trust' };
    return { state: screen.includes('[Dashboard]') ? 'unknown' : 'starting' };
  }
  const { above, text, hints } = composer;
  // A suggestion looks like a draft, but Enter would not send it.
  const draft = hints.includes('accept suggestion') && !hints.includes('Enter:') ? '' : text;
  if (hints.includes('Ctrl+c:cancel') || /\[stop\] *$/m.test(above)) return { state: 'busy', draft };
  // These hints go when a picker or the scrollback has the keyboard.
  return /Shift\+Tab:mode|Enter:send/.test(hints) ? { state: 'idle', draft } : { state: 'unknown' };
}
