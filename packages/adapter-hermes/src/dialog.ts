import {
  type Activity,
  type Dialog,
  numberedChoices,
  type PaneContext,
  withMeanings,
} from '@multi-agent-mux/core/adapter';
import { sessionRow } from './store.js';

/** A dialog is the lowest panel on the screen. Below its choices it may say why it asks. */
export function dialogOf(context: PaneContext, { dialog: kind }: Activity): Dialog | undefined {
  const lines = context.pane.lines.map(({ text }) => text);
  const bottom = lines.findLastIndex((line) => line.startsWith('╰'));
  const top = lines.findLastIndex((line, row) => row < bottom && line.startsWith('╭'));
  const panel = lines.slice(top + 1, bottom).map((line) => line.replace(/^│ ?| *│$/g, ''));
  const list = numberedChoices(panel);
  if (!list || kind === 'other') return undefined;
  const end = panel.indexOf('', list.row);
  const text = [...panel.slice(0, list.row), ...(end < 0 ? [] : panel.slice(end))].join('\n');
  const meanings =
    kind === 'permission'
      ? { yes: /^Allow once$/, no: /^Deny$/, more: /^Show full command$/ }
      : { needsText: /^Other \(type/ };
  return {
    text,
    choices: withMeanings(list.choices, meanings),
    isCut: top < 0 || /^… \(/m.test(text),
    // The total rises with each answer of the model.
    instance: context.conversationId && sessionRow(context, context.conversationId)?.output_tokens,
  };
}
