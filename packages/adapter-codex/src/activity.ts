import { type Activity, isMuted, type Pane, type PaneContext, type ScreenLine } from '@multi-agent-mux/core/adapter';

/** `»` is the sign at ultra effort, and `!` that of a shell command. In the conversation above, the sign is faint. */
const isPrompt = ({ text, cells }: ScreenLine) => /^[›»!]/.test(text) && !cells[0]?.faint;

/** A menu marks its selected row with the same sign, and says at its foot what Escape does. */
const menuFooter = /\besc (to )?(back|close|cancel|skip|quit|go back|dismiss)\b/i;

/** The row after the input box. With colour off no rule closes it, but a blank line comes before the footer. */
function endOfBox({ lines }: Pane, top: number): number {
  const rule = lines.findIndex(({ text }, row) => row > top && text.startsWith('─'));
  if (rule >= 0) return rule;
  const last = lines.findLastIndex(({ text }) => text !== '');
  // A draft that fills the screen leaves no room for the footer, but only for that blank line.
  const isFooterHidden = last === lines.length - 2 && lines.slice(top, last + 1).some(({ text }) => text.endsWith('↑'));
  const blank = lines.findLastIndex(({ text }, row) => row > top && row < last && text === '');
  return isFooterHidden || blank < 0 ? last + 1 : blank;
}

function hasMenuFooter({ lines }: Pane): boolean {
  const below = lines.slice(lines.findLastIndex(isPrompt) + 1).map(({ text }) => text.trim());
  return menuFooter.test(below.join(' ').trim().slice(-100));
}

function draftOf(pane: Pane): string | undefined {
  const { lines, cursor } = pane;
  const top = lines.findLastIndex(isPrompt);
  if (top < 0) return undefined;
  const end = Math.max(endOfBox(pane, top), cursor?.isVisible ? cursor.row + 1 : 0);
  const isMenu = cursor ? !cursor.isVisible || cursor.row < top : hasMenuFooter(pane);
  if (isMenu) return undefined;
  const rows = lines.slice(top, end);
  const letters = rows.flatMap(({ cells }) => cells).filter(({ text, column }) => text.trim() && column > 0);
  if (letters.length > 0 && letters.every(isMuted) && !rows[0]?.text.startsWith('!')) return '';
  // Arrows at the right edge say that the box has scrolled.
  const text = rows
    .map((row) => row.text.replace(/ +[↑↓]$/, ''))
    .join('\n')
    .replace(/^[›»]/, '')
    .trim();
  // An empty box shows its placeholder, so a blank one holds spaces or new lines.
  return text || ' ';
}

const backgroundLine = /^\s*\d+ background terminals? running/m;

const startUpDialog =
  /Sign in with ChatGPT|Hooks need review|Try new model|Update available|open in another app|^\s*[›»>] \d\. /m;

export function activity({ pane }: PaneContext): Activity {
  const { title, screen } = pane;
  const draft = draftOf(pane);
  if (title.includes('Action Required'))
    return { state: 'blocked', dialog: /^ *Question \d+\/\d+/m.test(screen) ? 'question' : 'permission' };
  // The title still says Ready while a picker is open.
  if (/^Ready \|/.test(title)) {
    if (draft !== undefined)
      return { state: 'idle', draft, ...(backgroundLine.test(screen) && { hasBackgroundWork: true }) };
    // The cursor is also away while a frame is being drawn.
    return hasMenuFooter(pane) ? { state: 'blocked', dialog: 'other' } : { state: 'unknown' };
  }
  if (/\b(Working|Thinking|Waiting) \|/.test(title)) return { state: 'busy', draft };
  if (/Trust\s+this\s+folder\?|1\. Open restricted/.test(screen)) return { state: 'blocked', dialog: 'trust' };
  return draft !== '' && startUpDialog.test(screen) ? { state: 'blocked', dialog: 'other' } : { state: 'starting' };
}
