import type { ErrorView } from '@multi-agent-mux/core';

// How two copies of mam talk through ssh. The far side's login shell reads only `mam remote-call`. It answers with a greeting,
// and all else travels as lines of JSON.

export const entryWord = 'remote-call';

/** What a login script prints comes before this, and is dropped. */
export const greeting = 'mam-remote 1\n';

/** The first line. With `args` the far side runs that command, and without it serves calls to its library. */
export interface Opening {
  path: string;
  args?: string[];
}

/** The further lines for a command. Its input has an end of its own, so that a cut connection cannot pass for one. */
export type CommandLine = { input: string } | { isEnd: true } | { isInterrupt: true };

export interface Call {
  id: number;
  /** Such as `list` or `jobs.cancel`. */
  method: string;
  args: unknown[];
}

/** A stream answers with many an `item`. Every other call has one `result` or `error`. */
export interface Answer {
  id: number;
  item?: unknown;
  result?: unknown;
  error?: ErrorView;
}

export const asLine = (value: Opening | CommandLine | Call | Answer) => `${JSON.stringify(value)}\n`;
