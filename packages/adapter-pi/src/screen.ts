import type { Pane } from '@multi-agent-mux/core/adapter';
import type { Selector } from './report.js';

const isRule = (line: string) => /^─+$/.test(line);
const startsChoice = (line: string) => /^ [→ ] \S/.test(line);

/** The list that is on the screen. `isCut` if its top has been pushed off. */
export function selectorOn({ lines }: Pane): (Selector & { isCut: boolean }) | undefined {
  const rows = lines.map(({ text }) => text);
  const hint = rows.findLastIndex((row) => row.startsWith(' ↑↓ navigate'));
  if (hint < 2) return undefined;
  const gap = rows.lastIndexOf('', hint - 2);
  const top = rows.slice(0, hint).findLastIndex(isRule);
  const labels: string[] = [];
  let selected = -1;
  for (const row of rows.slice(gap + 1, hint - 1)) {
    if (row.startsWith(' → ')) selected = labels.length;
    labels.push(startsChoice(row) ? row.slice(3) : `${labels.pop() ?? ''}${row}`);
  }
  const text = rows.slice(top + 1, Math.max(gap, 0)).map((row) => row.trim());
  return { text: text.join('\n').trim(), labels, selected, isCut: top < 0 };
}

export const trustOnce = /^Trust \(this session only\)$/;
export const distrustOnce = /^Do not trust \(this session only\)$/;

export const isAboutTrust = ({ labels }: Selector) => labels.some((label) => trustOnce.test(label));
