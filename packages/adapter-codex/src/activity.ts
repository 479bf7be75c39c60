import { type Activity, type Pane, type PaneContext, textWhere } from '@multi-agent-mux/core/adapter';

/** The text between two rules, the first line of which starts with a prompt sign, `»` at ultra effort. Its placeholder is faint. */
function draftOf({ screen, styledScreen }: Pane): string | undefined {
  const lines = screen.split('\n');
  const top = lines.findLastIndex((line, index) => /^[›»!]/.test(line) && lines[index - 1]?.startsWith('─'));
  const bottom = lines.findIndex((line, index) => index > top && line.startsWith('─'));
  if (top < 0 || bottom < 0 || lines.slice(bottom).some((line) => /^[›»]/.test(line))) return undefined;
  return textWhere(styledScreen, ({ faint }) => !faint)
    .split('\n')
    .slice(top, bottom)
    .join('\n')
    .replace(/^[›»]/, '')
    .trim();
}

const startUpDialog =
  /Sign in with ChatGPT|Hooks need review|Try new model|Update available|open in another app|^\s*[›»>] \d\. /m;

export function activity({ pane }: PaneContext): Activity {
  const { title, screen } = pane;
  const draft = draftOf(pane);
  if (title.includes('Action Required')) return { state: 'blocked', dialog: 'permission' };
  // The title still says Ready while a picker is open.
  if (/^Ready \|/.test(title))
    return draft === undefined ? { state: 'blocked', dialog: 'other' } : { state: 'idle', draft };
  if (/\b(Working|Thinking|Waiting) \|/.test(title)) return { state: 'busy', draft };
  if (screen.includes('Trust this folder?')) return { state: 'blocked', dialog: 'trust' };
  return draft === undefined && startUpDialog.test(screen)
    ? { state: 'blocked', dialog: 'other' }
    : { state: 'starting' };
}
