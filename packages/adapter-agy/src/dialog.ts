import {
  type Activity,
  type Choice,
  type Dialog,
  fileSize,
  numberedChoices,
  type PaneContext,
  withMeanings,
} from '@multi-agent-mux/core/adapter';
import { transcriptPath } from './transcript.js';

/** Only two keys are known from reports: Enter takes the selected choice, and Escape refuses a permission. */
export function dialogOf(context: PaneContext, { dialog: kind }: Activity): Dialog | undefined {
  const all = context.pane.lines.map(({ text }) => text);
  const top = all.findLastIndex((line) => /^─{10}/.test(line));
  const lines = all.slice(top + 1);
  const row =
    kind === 'trust'
      ? lines.findIndex((line) => line.endsWith('Yes, I trust this folder'))
      : (numberedChoices(lines)?.row ?? -1);
  if (row < 0 || kind === 'other') return undefined;
  const rows = lines.slice(row).filter((line) => /^\s*>?\s*(\d\. |Yes, I trust|No, exit)/.test(line));
  const choices = rows.map((line): Choice => {
    const label = line.replace(/^\s*>?\s*(\d\. )?/, '');
    const isRefusal = kind === 'permission' && label === 'No';
    return { label, keys: /^\s*>/.test(line) ? ['Enter'] : isRefusal ? ['Escape'] : undefined };
  });
  return {
    text: lines.slice(0, row).join('\n'),
    choices: withMeanings(choices, { yes: /^Yes(, I trust this folder)?$/, no: /^No(, exit)?$/ }),
    isCut: top < 0,
    instance: context.conversationId && fileSize(transcriptPath(context, context.conversationId)),
  };
}
