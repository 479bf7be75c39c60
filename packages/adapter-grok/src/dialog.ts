import {
  type Activity,
  type Choice,
  type Dialog,
  fileSize,
  type Key,
  type Lenient,
  type PaneContext,
  readJsonLines,
  withMeanings,
} from '@multi-agent-mux/core/adapter';
import { type Update, updatesPath } from './conversations.js';

/** In a shorter pane, grok leaves parts of a dialog out without a sign. */
const roomyRows = 30;
const tailBytes = 256 * 1024;

/** The tool calls of this turn that have not ended. */
async function openCalls(context: PaneContext): Promise<Lenient<Update>[]> {
  const path = context.conversationId && updatesPath(context, context.conversationId);
  const open = new Map<string | undefined, Lenient<Update>>();
  for await (const { params } of readJsonLines<{ params: { update: Update } }>(
    path,
    Math.max(0, fileSize(path) - tailBytes),
  )) {
    const update = params?.update ?? {};
    if (update.sessionUpdate === 'tool_call') open.set(update.toolCallId, update);
    else if (update.sessionUpdate === 'turn_completed') open.clear();
    else if (update.status === 'completed' || update.status === 'failed') open.delete(update.toolCallId);
  }
  return [...open.values()];
}

function trustDialog(lines: string[]): Dialog {
  const top = lines.findIndex((line) => line.includes('Do you trust'));
  const end = lines.findIndex((line) => /Yes, proceed +y$/.test(line));
  const choices: Choice[] = [
    { label: 'Yes, proceed', keys: ['y'], means: 'yes' },
    { label: 'No, quit', keys: ['n'], means: 'no' },
  ];
  return {
    text: lines
      .slice(top, end)
      .map((line) => line.trim())
      .join('\n'),
    choices: end < 0 ? [] : choices,
  };
}

/** Grok leaves out the command in a small pane, and cuts a long one anywhere, so that is taken from its record. */
export async function dialogOf(context: PaneContext, { dialog: kind }: Activity): Promise<Dialog | undefined> {
  const lines = context.pane.lines.map(({ text }) => text);
  if (kind === 'trust') return trustDialog(lines);
  const bottom = lines.findLastIndex((line) => /^ *┃/.test(line));
  const top = lines.findLastIndex((line, row) => row < bottom && !/^ *┃/.test(line));
  const panel = lines.slice(top + 1, bottom + 1).map((line) => line.replace(/^ *┃ {0,2}| *█$/g, ''));
  const first = panel.findLastIndex((line) => /^1 \([○●]\) /.test(line));
  if (first < 0 || kind === 'other') return undefined;
  const choices = panel.slice(first).flatMap((line): Choice[] => {
    const [, key, label] = /^(\d) \([○●]\) (.*)$/.exec(line) ?? [];
    return label ? [{ label, keys: [key as Key] }] : [];
  });
  const shown = panel
    .slice(0, first)
    .filter((line) => !/^← → /.test(line))
    .join('\n');
  const calls = await openCalls(context);
  const { command, questions } = (calls.length === 1 && calls[0]?.rawInput) || {};
  const instance = calls.map(({ toolCallId }) => toolCallId).join();
  if (kind === 'question') {
    // A short pane scrolls the choices.
    const isWhole = questions?.some(({ options }) => options?.length === choices.length) ?? lines.length >= roomyRows;
    return { text: shown, choices: isWhole ? withMeanings(choices, {}) : [], instance };
  }
  const title = shown.trim().split('\n')[0];
  return {
    text: command ? `${title}\n${command}` : shown,
    choices: withMeanings(choices, { yes: /^Yes(, proceed)?$/, no: /^No, reject/ }),
    isCut: !command && (/Ctrl-F to expand/.test(shown) || lines.length < roomyRows),
    instance,
  };
}
