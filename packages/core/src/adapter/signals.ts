import type { Key } from '../platform/hosts/terminal.js';

/** Token counts from the agent's own records. What it does not record is `null`, never an estimate. */
export interface Usage {
  /** The size of the latest request, cached tokens included. `null` from a compaction until the next request. */
  contextTokens: number | null;
  contextWindow: number | null;
  /** Totals of the conversation. */
  inputTokens: number | null;
  outputTokens: number | null;
  /** The parts of `inputTokens` that were read from the provider's cache, and written to it. */
  cachedTokens: number | null;
  cacheWriteTokens: number | null;
  /** The model of the latest request, as its provider names it. */
  model: string | null;
}

/** Why the model did not answer. At a `limit` or a `login`, mam holds the session's queue and tries again later. */
export interface Failure {
  kind: 'limit' | 'login' | 'error';
  message: string;
  /** When a limit ends, in milliseconds since the epoch, if the agent says so. */
  until?: number;
}

/** How one request to the model ended. An interrupt is no outcome. */
export interface Outcome {
  /** When the agent recorded it, in milliseconds since the epoch. A new value tells mam of a new request. */
  at: number;
  failure?: Failure;
}

/** What a conversation's records add up to so far. mam stores it as JSON, and passes it to the next call. */
export interface Digest {
  /** How far the records have been read, in any unit. */
  cursor: number;
  usage?: Partial<Usage>;
  latest?: Outcome;
  /** Whatever else the next call needs. It must be small, and hold none of the conversation's text. */
  memo?: Record<string, string | number>;
}

export interface Choice {
  label: string;
  /** The keys that take this choice wherever the selection is. Leave them out if none do, as for one that needs typed text. */
  keys?: Key[];
  /**
   * `yes` allows this one action and saves nothing, except at a trust dialog. `no` refuses it.
   * `more` only shows more of the dialog.
   */
  means?: 'yes' | 'no' | 'more';
}

/** What a blocked agent asks. */
export interface Dialog {
  text: string;
  /** In the agent's order. None if they cannot be read with certainty. */
  choices: Choice[];
  /** The agent shows only a part of what it asks about. mam then presses nothing that would allow it. */
  isCut?: boolean;
  /** Anything that differs between two dialogs with the same text, such as the id of the tool call. */
  instance?: string | number;
}
