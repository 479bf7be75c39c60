import type { Place } from '../places.js';
import type { Cell } from '../print/table.js';
import type { Feed } from './feed.js';
import type { Colour } from './style.js';
/** What the dashboard offers to whatever acts on a row. A question that the user cancels ends the action. */
export interface Desk {
  ask(label: string, options?: { isLong?: boolean }): Promise<string>;
  choose(label: string, choices: string[]): Promise<string>;
  confirm(question: string): Promise<void>;
  /** Shows a text in full, and waits for one of these keys. */
  read(title: string, text: string, keys: Record<string, string>): Promise<string>;
  /** Shows what is going on until `work` has ended, and then its error or `done`. */
  report<T>(doing: string, work: Promise<T>, done: string | ((result: T) => string)): Promise<void>;
  attach(place: Place, name: string): Promise<void>;
}

export interface Action {
  key: string;
  label: string;
  run(desk: Desk): Promise<unknown>;
}

/** What a preview shows. A screen and a conversation are read from their end. */
export interface Page {
  lines: string[];
  isFromEnd?: boolean;
}

/** A line of the list: a session, a loop or a job. */
export interface Row {
  /** The selection stays with it when rows move. */
  key: string;
  feed: Feed;
  title: string;
  /** It says the same as the colour, for a terminal or a reader without one. */
  sign: string;
  colour?: Colour;
  /** Some cells take a call of their own, so they are asked only of the rows that are drawn. */
  cells(): Cell[];
  /** What a filter looks in. */
  words: string;
  /** Most useful first, since a narrow footer shows only the first. */
  actions: Action[];
  pages: Record<string, (width: number) => Page>;
  /** For the side of a wide terminal. */
  details?(width: number): string[];
  /** The user has looked at it. */
  onSeen?(): void;
}

export interface View {
  header: string[];
  /** The columns that give way in a narrow terminal. */
  flexible: number[];
  rows: Row[];
  /** What to say if there is no row. */
  empty: string;
}
