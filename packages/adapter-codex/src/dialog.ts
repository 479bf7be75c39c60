import {
  type Activity,
  arrowChoices,
  type Dialog,
  fileSize,
  numberedChoices,
  type PaneContext,
  readJsonLines,
  withMeanings,
} from '@multi-agent-mux/core/adapter';
import { rolloutPath } from './rollouts.js';

const heading = /^ {2}(Would you like to|Do you want to|Allow |Question \d+\/\d+|Folder access)/;
const tailBytes = 256 * 1024;

async function latestCall(context: PaneContext): Promise<string | undefined> {
  const path = context.conversationId && rolloutPath(context, context.conversationId);
  let id: string | undefined;
  for await (const { type, payload } of readJsonLines<{ type: string; payload: { type: string; call_id: string } }>(
    path,
    Math.max(0, fileSize(path) - tailBytes),
  ))
    if (type === 'response_item' && payload?.type?.endsWith('_call')) id = payload.call_id;
  return id;
}

export async function dialogOf(context: PaneContext, { dialog: kind }: Activity): Promise<Dialog | undefined> {
  const lines = context.pane.lines.map(({ text }) => text);
  const list = numberedChoices(lines);
  if (!list || kind === 'other') return undefined;
  // A command can hold a heading's words, so it is the first heading since the conversation's last entry that counts.
  const entry = lines.slice(0, list.row).findLastIndex((line) => /^\S|^ {4}▸/.test(line));
  const top = lines.findIndex((line, row) => row > entry && row < list.row && heading.test(line));
  const text = lines
    .slice(Math.max(top, entry + 1), list.row)
    .map((line) => line.replace(/^ {2}/, ''))
    .join('\n');
  if (kind === 'trust') {
    const selected = lines.slice(list.row).findIndex((line) => line.startsWith('›'));
    const choices = arrowChoices(
      list.choices.map(({ label }) => label),
      selected,
    );
    return { text, choices: withMeanings(choices, { yes: /^Trust and continue$/, no: /^(Back|Quit|No)\b/ }) };
  }
  const meanings = kind === 'permission' ? { yes: /^Yes, proceed \(y\)$/, no: /^No, and tell/ } : {};
  return {
    text,
    choices: withMeanings(list.choices, meanings),
    isCut: top < 0 || /\[… \d+ lines\]/.test(text) || lines.slice(list.row).includes('↓'),
    instance: await latestCall(context),
  };
}
