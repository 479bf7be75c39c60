import {
  type Activity,
  arrowChoices,
  type Dialog,
  type PaneContext,
  withMeanings,
} from '@multi-agent-mux/core/adapter';
import { rowOf } from './store.js';

/** Cline draws no more rows than these, and does not say when it has left some out. */
const maxPermissionRows = 11;

function permissionDialog(lines: string[]): Dialog | undefined {
  const top = lines.indexOf(' Cline needs permission');
  const bottom = lines.findLastIndex((line) => /\[y\] Approve.*\[n\] Deny/.test(line));
  if (top < 0 || bottom < top) return undefined;
  // What does not fit runs under the buttons.
  const overflows = lines[bottom - 1] !== '' || !/^ *\[y\] Approve +\[n\] Deny$/.test(lines[bottom] ?? '');
  return {
    text: lines
      .slice(top + 1, bottom)
      .map((line) => line.slice(1))
      .join('\n'),
    choices: [
      { label: 'Approve', keys: ['y'], means: 'yes' },
      { label: 'Deny', keys: ['n'], means: 'no' },
    ],
    isCut: overflows || bottom - top >= maxPermissionRows,
  };
}

/** The choices are the block that ends with the one for a typed answer. */
function questionDialog(lines: string[]): Dialog | undefined {
  const top = lines.lastIndexOf(' Cline is asking a question');
  const last = lines.findLastIndex((line) => /^ {2}[> ] Type a response/.test(line));
  const first = lines.findLastIndex((line, row) => row < last && line === '') + 1;
  if (top < 0 || first <= top) return undefined;
  const rows = lines.slice(first, last + 1);
  const choices = arrowChoices(
    rows.map((row) => row.slice(4)),
    rows.findIndex((row) => row.startsWith('  >')),
  );
  // A choice that wraps cannot be told from two choices.
  const mayWrap = rows.some((row) => row.length > Math.max(...lines.map(({ length }) => length)) - 16);
  const text = lines
    .slice(top + 1, first)
    .map((line) => line.slice(1))
    .join('\n');
  return { text, choices: mayWrap ? [] : withMeanings(choices, { needsText: /^Type a response/ }) };
}

export function dialogOf(context: PaneContext, { dialog: kind }: Activity): Dialog | undefined {
  const lines = context.pane.lines.map(({ text }) => text);
  const dialog =
    kind === 'permission' ? permissionDialog(lines) : kind === 'question' ? questionDialog(lines) : undefined;
  return dialog && { ...dialog, instance: rowOf(context, context.conversationId)?.updatedAt };
}
