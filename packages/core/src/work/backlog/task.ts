import { readFileSync } from 'node:fs';
import { MamError } from '../../platform/errors.js';
import { fileSize } from '../../platform/files.js';
import { checkBytes, maxBytes } from '../../platform/limits.js';

/** A task as its backlog has it. */
export interface Task {
  key: string;
  title: string;
  /** What stands under the title. */
  text: string;
  /** The keys of the tasks that must land first. */
  after: string[];
  priority?: number;
  isDone: boolean;
  /** The headings that it stands under, the outermost first. */
  headings?: string[];
  /** Why a run does not take it, unless it is asked for that section. */
  leftOut?: string;
  /** Such as `TODO.md:12`, for errors. */
  where: string;
}

/** The order that a plan's form gives its tasks, besides what each names in `after`. */
export type Order = Task | { inTurn: Order[] } | { together: Order[] };

/** What every reader makes of its format. */
export interface Plan {
  goal?: string;
  /** What must be true at the end, without what the user has ticked. */
  criteria?: string[];
  /** Also those that are done or left out. */
  tasks: Task[];
  order?: Order;
}

/** The parts that have a text, each under its heading. */
export const textFrom = (parts: Record<string, string | null | undefined>) =>
  Object.entries(parts)
    .flatMap(([heading, text]) => (text?.trim() ? `${heading && `${heading}:\n`}${text.trim()}` : []))
    .join('\n\n');

export const priorityOf = (word: string | null | undefined) =>
  ({ critical: 2, high: 1, low: -1 })[word?.toLowerCase() ?? ''];

export const mistakeAt = (where: string, message: string, hint: string) =>
  new MamError('usage', `${where}: ${message}`, hint);

export const wholeText = ({ title, text }: Task) => (text ? `${title}\n\n${text}` : title);

/** Keeps a byte-order mark, so that the text can be written back as it was. */
function decodeBacklog(bytes: Uint8Array, name: string): string {
  checkBacklogSize(bytes.length, name);
  try {
    if (!bytes.includes(0)) return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    // The error below names the file.
  }
  throw mistakeAt(name, 'it is not UTF-8 text.', 'Save it as UTF-8.');
}

export const checkBacklogSize = (bytes: number, name: string) =>
  checkBytes(bytes, `backlog ${name}`, maxBytes.backlog, 'Move the tasks that are done to another place.');

export function readBacklogFile(path: string, name: string): string {
  checkBacklogSize(fileSize(path), name);
  return decodeBacklog(readFileSync(path), name);
}
