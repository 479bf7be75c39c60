import type { Activity, PaneContext } from '../../adapter/contract.js';
import type { Dialog } from '../../adapter/signals.js';
import { randomHex, shortHash } from '../../platform/hashes.js';
import type { StoredDialog } from '../../store/session-needs.js';
import type { LoadedAdapter } from '../context/adapters.js';

const maxTextLength = 64 * 1024;
const screenLines = 20;

export interface ReadDialog extends Dialog {
  kind: StoredDialog['kind'];
  fingerprint: string;
}

/** What a blocked agent asks. If its adapter cannot say, that is the end of its screen, with no choices. */
export async function readDialog(
  adapter: LoadedAdapter,
  run: PaneContext,
  activity: Activity,
): Promise<ReadDialog | undefined> {
  if (activity.state !== 'blocked') return undefined;
  const kind = activity.dialog ?? 'other';
  const dialog = await adapter.ask((agent) => agent.dialogOf(run, activity));
  if (!dialog) {
    const text = run.pane.lines
      .flatMap((line) => line.text || [])
      .slice(-screenLines)
      .join('\n');
    // A screen has spinners and clocks, so it does not tell one dialog from the next.
    return { kind, text, choices: [], fingerprint: kind };
  }
  const text = dialog.text
    .replace(/ +$/gm, '')
    .replace(/\n{3,}/g, '\n\n')
    .replace(/^\n+|\n+$/g, '');
  // A change of the terminal's size wraps the same dialog anew.
  const essence = [kind, dialog.instance, text, ...dialog.choices.map(({ label }) => label)]
    .join('\0')
    .replace(/\s/g, '');
  const isCut = dialog.isCut || text.length > maxTextLength;
  return { ...dialog, kind, text: text.slice(0, maxTextLength), isCut, fingerprint: shortHash(essence) };
}

function doubtAbout({ choices, isCut }: Dialog): string | null {
  if (choices.length === 0) return 'mam cannot read its choices with certainty';
  return isCut ? 'the agent shows only a part of it' : null;
}

/** The dialog as the row keeps it. It keeps its id for as long as it is the same one. */
export function toStored(read: ReadDialog | undefined, before: StoredDialog | null): StoredDialog | null {
  if (!read) return null;
  if (read.fingerprint === before?.fingerprint) return before;
  const { kind, text, fingerprint } = read;
  const choices = read.choices.map(({ label }, index) => ({ number: index + 1, label }));
  return { id: `d-${randomHex(4)}`, kind, text, choices, doubt: doubtAbout(read), fingerprint };
}

const wordsOf = ({ text, choices }: StoredDialog) =>
  [text, ...choices.map(({ label }) => label)].join('').replace(/\s/g, '');

/**
 * Whether a person who knows of the dialog `before` must be told of this one. An agent's files and its screen change one
 * after the other, so a dialog can get a new id while it stays, and can lose its choices before it has gone.
 */
export const isNews = (dialog: StoredDialog | null, before: StoredDialog | null) =>
  dialog !== null &&
  dialog.choices.length > 0 &&
  dialog.kind !== 'other' &&
  (!before || wordsOf(before) !== wordsOf(dialog));
