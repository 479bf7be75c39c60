import { GitError } from '../../../git/git.js';
import { MamError } from '../../../platform/errors.js';
import { SetupError } from '../../../sessions/worktrees/prepare.js';
import type { AttemptOutcome, StepAttempt } from '../../../store/attempts.js';
import type { LoopCause } from '../../../store/loop-row.js';

// The one retry policy: for an agent's attempt that has given no result, and for a transient fault in a step of mam's own.

interface Retry {
  /** The loop needs a person at this many such attempts at one seat. Those with the same policy count together. */
  limit: number;
  cause: LoopCause;
  /** A worker's next attempt has a new session. */
  isFresh?: boolean;
  /** The pause before the next attempt. It doubles each time. */
  pauseMs?: number;
}

const never = Number.POSITIVE_INFINITY;
const longestPauseMs = 5 * 60_000;

export const launchPolicy = { limit: 3, cause: 'launch', isFresh: true, pauseMs: 2000 } satisfies Retry;

/** For a fault outside the change. Its pauses add up to over an hour. */
const transient = { limit: 22, pauseMs: 1000 };

/** What a program says if the disk is full, or the network or a server is down. */
export const looksTransient = (output: string) =>
  /ENOSPC|No space left|Disk quota|ECONNRESET|ETIMEDOUT|ENOTFOUND|Temporary failure in name|Service Unavailable|Bad Gateway|\bE?50[234]\b.*https?:/i.test(
    output,
  );

export function isTransient(error: unknown): boolean {
  const { code, message } = MamError.from(error);
  if (error instanceof GitError && error.isPassing) return true;
  if (error instanceof SetupError) return false;
  const isOutOfSpace = /ENOSPC|EDQUOT|No space left|Disk quota|disk is full/i.test(message);
  return isOutOfSpace || ['timeout', 'host-unreachable', 'program-not-found'].includes(code);
}

/** The pause before the next retry after a transient fault, unless the retries have run out. */
export const pauseAfterRetries = (retries: number) =>
  retries < transient.limit ? backOff(transient.pauseMs, retries + 1) : undefined;

export const backOff = (pauseMs: number, count: number) => Math.min(longestPauseMs, pauseMs * 2 ** (count - 1));

/** The pause before a step that has thrown is retried. There is none if the error will stay, or the retries have run out. */
export const pauseAfterError = (error: unknown, retries: number) =>
  isTransient(error) ? pauseAfterRetries(retries) : undefined;

const policies: Record<Exclude<AttemptOutcome, 'done' | 'answer' | 'pass' | 'fail'>, Retry> = {
  question: { limit: 1, cause: 'question' },
  failed: { limit: 1, cause: 'failed' },
  declined: { limit: 1, cause: 'failed' },
  cancelled: { limit: 1, cause: 'failed' },
  removed: { limit: 1, cause: 'failed' },
  login: { limit: 1, cause: 'login' },
  billing: { limit: 1, cause: 'billing' },
  silent: { limit: 2, cause: 'no-report', isFresh: true },
  dialog: { limit: 2, cause: 'dialog', isFresh: true },
  timeout: { limit: 2, cause: 'timeout', isFresh: true },
  stuck: { limit: 2, cause: 'timeout', isFresh: true },
  undelivered: launchPolicy,
  'launch-failed': launchPolicy,
  unavailable: { ...transient, cause: 'launch' },
  model: { limit: 12, cause: 'model', pauseMs: 2000 },
  died: { limit: 6, cause: 'died', pauseMs: 500 },
  stopped: { limit: never, cause: 'stopped' },
  paused: { limit: never, cause: 'paused' },
  handover: { limit: never, cause: 'session' },
  limit: { limit: never, cause: 'limit' },
};

export type Next =
  { is: 'person'; cause: LoopCause } | { is: 'attempt'; at: number; isFresh: boolean; cause: LoopCause };

/** What follows these attempts at one seat, all of which have ended since a person last let the loop go on. */
export function nextAfter(attempts: readonly StepAttempt[], canStartFresh: boolean): Next | undefined {
  const policyOf = ({ outcome }: StepAttempt) => policies[outcome as keyof typeof policies];
  const last = attempts.at(-1);
  if (!last) return undefined;
  const { limit, cause, isFresh = false, pauseMs = 0 } = policyOf(last);
  // Silence, a dialog and a time-out get one more attempt between them.
  const isAlike = (other: Retry) =>
    other === policyOf(last) || (isFresh && pauseMs === 0 && Boolean(other.isFresh && !other.pauseMs));
  const count = attempts.map(policyOf).filter(isAlike).length;
  // A named session has been reminded, and has no fresh one to follow it.
  if (count >= limit || (last.outcome === 'silent' && !canStartFresh)) return { is: 'person', cause };
  const at = (last.endedAt ?? 0) + backOff(pauseMs, count);
  // The conversation itself may be what the model refuses, as when it is too long.
  return { is: 'attempt', at, cause, isFresh: isFresh || (cause === 'model' && count % 4 === 0) };
}
