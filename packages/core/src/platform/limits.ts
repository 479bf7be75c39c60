import { MamError } from './errors.js';

/** The largest inputs that mam takes, in bytes. */
export const maxBytes = {
  text: 1024 * 1024,
  notes: 4 * 1024 * 1024,
  task: 64 * 1024,
  word: 4096,
  /** One source of tasks. */
  backlog: 10 * 1024 * 1024,
  /** A patch or a file that is returned whole. */
  inOnePiece: 32 * 1024 * 1024,
  /** A file that a loop adds to a repository. */
  newFile: 5 * 1024 * 1024,
  /** What is kept of one run of a check. */
  log: 16 * 1024 * 1024,
};

/** How many of each there can be. */
export const maxCount = {
  scopesOfJob: 1000,
  notesOfJob: 1000,
  awaitedByJob: 50,
  awaitedByLoop: 1000,
  openLoops: 10_000,
  /** In one plan, with the steps of its tasks. */
  openBoxes: 50_000,
  linesOfPlan: 200_000,
  criteria: 100,
  waitingForSession: 10_000,
};

export const sizeText = (bytes: number) => (bytes >= 2 ** 20 ? `${bytes / 2 ** 20} MiB` : `${bytes / 1024} KiB`);

export function checkBytes(bytes: number, what: string, limit: number, hint: string): void {
  if (bytes > limit) throw new MamError('usage', `The ${what} is over the limit of ${sizeText(limit)}.`, hint);
}

export function checkSize(text: string, what: string, limit: number, hint = 'Shorten it.'): void {
  checkBytes(Buffer.byteLength(text), what, limit, hint);
}

/** Checks the text of a message, a job or an answer to one. */
export function checkText(text: string, what: string): void {
  if (text.trim() === '') throw new MamError('usage', `The ${what} is empty.`, 'Give some text.');
  checkSize(text, what, maxBytes.text, 'Put the text in a file, and send its path.');
}

export function checkCount(count: number, what: string, limit: number, hint: string): void {
  if (count > limit) throw new MamError('usage', `There can be at most ${limit} ${what}.`, hint);
}

export function checkWhole(value: number, max: number, message: string): number {
  if (Number.isInteger(value) && value >= 1 && value <= max) return value;
  throw new MamError('usage', message, `Give a whole number from 1 to ${max}.`);
}
