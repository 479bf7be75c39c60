import {
  type Activity,
  arrowChoices,
  type Dialog,
  numberedChoices,
  type PaneContext,
  withMeanings,
} from '@multi-agent-mux/core/adapter';
import { ownPidFile } from './identity.js';

function trustDialog(lines: string[]): Dialog {
  const isChoice = (line: string) => /^ (❯| ) (Yes|No), /.test(line);
  const rows = lines.filter(isChoice);
  const choices = arrowChoices(
    rows.map((row) => row.slice(3)),
    rows.findIndex((row) => row.includes('❯')),
  );
  const text = lines.slice(0, lines.findIndex(isChoice)).join('\n');
  return { text, choices: withMeanings(choices, { yes: /^Yes, I trust this (folder|repository)$/, no: /^No, exit$/ }) };
}

/** A dialog takes the place of the input box, below a rule. A tall one pushes that rule off the screen. */
export function dialogOf(context: PaneContext, { dialog: kind }: Activity): Dialog | undefined {
  const all = context.pane.lines.map(({ text }) => text);
  const list = numberedChoices(all);
  const top = all.slice(0, kind === 'trust' ? undefined : list?.row).findLastIndex((line) => line.startsWith('─'));
  const below = (end?: number) => all.slice(top + 1, end).map((line) => line.replace(/^╌+$/, ''));
  if (kind === 'trust') return trustDialog(below());
  if (!list || kind === 'other') return undefined;

  // In a list of boxes, a digit only ticks one.
  const isMultiple = list.choices.some(({ label }) => /^\[.\] /.test(label));
  const meanings = kind === 'permission' ? { yes: /^Yes$/, no: /^No($|, and tell)/ } : {};
  return {
    text: below(list.row)
      .map((line) => line.replace(/^ (│ )?/, ''))
      .join('\n'),
    choices: isMultiple
      ? []
      : withMeanings(list.choices, { ...meanings, needsText: /^(Type something|Type here|Tell Claude)/ }),
    isCut: top < 0 || all.slice(list.row).some((line) => /[↑↓] \d+ more/.test(line)),
    instance: ownPidFile(context)?.statusUpdatedAt,
  };
}
