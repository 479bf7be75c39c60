import {
  arrowChoices,
  type Choice,
  type Dialog,
  type Key,
  type PaneContext,
  withMeanings,
} from '@multi-agent-mux/core/adapter';
import { reportOf } from './pane.js';

const buttons = ['Allow once', 'Allow always', 'Reject'];

/** The selected button is the one whose background differs from the other two. */
function selectedButton({ pane }: PaneContext): number {
  const backgrounds = buttons.map((label) => {
    const cells = pane.lines.findLast(({ text }) => text.includes(label))?.cells ?? [];
    return cells.find((_, from) =>
      [...label].every((letter, at) => letter === ' ' || cells[from + at]?.text === letter),
    )?.background;
  });
  return backgrounds.findIndex((background) => backgrounds.filter((other) => other === background).length === 1);
}

/** The plugin gives the text, because OpenCode cuts a long command off without a sign. */
export function dialogOf(context: PaneContext): Dialog | undefined {
  const { dialog: kind, request } = reportOf(context) ?? {};
  if (!request) return undefined;
  const { id: instance, text = '', options = [] } = request;
  if (kind === 'question') {
    const choices = options.slice(0, 9).map((label, index): Choice => ({ label, keys: [`${index + 1}` as Key] }));
    return { text, choices, instance };
  }
  const choices = arrowChoices(buttons, selectedButton(context), ['Left', 'Right']);
  return { text, choices: withMeanings(choices, { yes: /once/, no: /Reject/ }), instance };
}
