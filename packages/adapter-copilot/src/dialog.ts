import {
  type Activity,
  arrowChoices,
  type Choice,
  type Dialog,
  fileSize,
  type Key,
  type PaneContext,
  withMeanings,
} from '@multi-agent-mux/core/adapter';
import { type Event, eventsOf, eventsPath } from './conversations.js';
import { framedPanel, ruledPanel, squeezed, type View, viewOf } from './screen.js';

const tailBytes = 1024 * 1024;

/** The requests for permission and the questions that have no answer yet, by their ids. */
async function openRequests(context: PaneContext): Promise<Map<string, Event['data']>> {
  const open = new Map<string, Event['data']>();
  const id = context.conversationId;
  if (!id) return open;
  const start = Math.max(0, fileSize(eventsPath(context, id)) - tailBytes);
  for await (const { type, data = {} } of eventsOf(context, id, start)) {
    const { requestId = '', toolCallId = '' } = data;
    if (type === 'permission.requested') open.set(requestId, data);
    else if (type === 'permission.completed') open.delete(requestId);
    else if (type === 'tool.execution_start' && data.toolName === 'ask_user') open.set(toolCallId, data);
    else if (type === 'tool.execution_complete') open.delete(toolCallId);
    else if (type === 'abort' || (type === 'session.resume' && !data.sessionWasActive)) open.clear();
  }
  return open;
}

/** A wrapped label is not indented here, as core's `numberedChoices` expects. */
function listedChoices(rows: string[]): Choice[] {
  const end = rows.indexOf('');
  const list = rows.slice(0, end < 0 ? undefined : end).join('\n');
  // While this choice is selected it is a text field, and would take a digit for text.
  if (/❯ ?\d\. No, and tell/.test(list)) return [];
  const items = list.split(/^[❯ ]*(\d)\. /m).slice(1);
  const labels = items.filter((_, index) => index % 2 === 1).map((label) => label.trim());
  if (labels.some((_, index) => items[2 * index] !== `${index + 1}`)) return [];
  const choices = labels.map(
    (label, index): Choice => ({ label, keys: [/\(Esc\b/.test(label) ? 'Escape' : (`${index + 1}` as Key)] }),
  );
  return withMeanings(choices, { yes: /^Yes$/, no: /^No\b/ });
}

/** Copilot cuts a tall dialog from the top, so the command or the change is taken from its record where that is clear. */
function framedDialog(view: View, request: Event['data']): Dialog | undefined {
  const { inside = [], hasTop = false } = framedPanel(view) ?? {};
  const first = inside.findLastIndex((row) => /^[❯ ]*1\. /.test(row));
  if (first < 0) return undefined;
  const shown = inside.slice(0, first).join('\n').trim();
  const { fullCommandText: command, diff } = request?.permissionRequest ?? {};
  const subject = command ?? diff;
  const isShown = !subject || squeezed(shown).includes(squeezed(subject));
  return {
    text: isShown ? shown : `${subject.trim()}\n\n${shown}`,
    choices: listedChoices(inside.slice(first)),
    isCut: !subject && !hasTop,
  };
}

/** Only a form with one list of single choices can be answered by one choice. */
function question(view: View, request: Event['data']): Dialog {
  const rows = ruledPanel(view)?.inside ?? [];
  const hints = rows.findLastIndex((row) => /^ ↑\/↓ select · enter accept/.test(row));
  const other = rows.findLastIndex((row) => /^ [❯ ] Other \(type your answer\)$/.test(row));
  const first = rows.slice(0, Math.max(0, other)).findLastIndex((row) => !/^ [❯ ] \S/.test(row)) + 1;
  const list = rows.slice(first, other + 1);
  const fields = Object.values(request?.arguments?.requestedSchema?.properties ?? {});
  const [field] = fields;
  const count = (field?.enum ?? field?.oneOf)?.length;
  // A label that wraps looks like two, which the record shows up.
  const isAsRecorded = !request || (fields.length === 1 && count === list.length - 1);
  if (hints < 0 || other < 0 || !isAsRecorded) return { text: rows.join('\n').trim(), choices: [] };
  const labels = list.map((row) => row.slice(3));
  const selected = list.findIndex((row) => row.startsWith(' ❯'));
  return {
    text: request?.arguments?.message ?? rows.slice(0, first).join('\n').trim(),
    choices: withMeanings(arrowChoices(labels, selected), { needsText: /^Other \(type/ }),
  };
}

export async function dialogOf(context: PaneContext, { dialog: kind }: Activity): Promise<Dialog | undefined> {
  const view = viewOf(context.pane);
  if (kind === 'trust') return framedDialog(view, undefined);
  if (kind !== 'permission' && kind !== 'question') return undefined;
  const open = [...(await openRequests(context))].filter(
    ([, data]) => (kind === 'permission') === Boolean(data?.permissionRequest),
  );
  const request = open.length === 1 ? open[0]?.[1] : undefined;
  const dialog = kind === 'question' ? question(view, request) : framedDialog(view, request);
  return dialog && { ...dialog, instance: open.map(([id]) => id).join() };
}
