import type { Activity } from '../adapter/contract.js';
import type { Digest, Failure } from '../adapter/signals.js';

/** Why work cannot go on without a person. */
export interface Attention {
  reason:
    | 'dialog'
    | 'draft'
    | 'no-report'
    | 'error'
    | 'login'
    | 'limit'
    | 'died'
    | 'unreadable'
    | 'runaway'
    | 'dependency'
    | 'loop';
  detail: string;
}

export interface DialogView {
  /** Two dialogs in a row never share one. */
  id: string;
  kind: NonNullable<Activity['dialog']>;
  text: string;
  choices: { number: number; label: string }[];
  /** Why mam cannot read it with certainty, and so will not approve it. */
  doubt: string | null;
}

export interface StoredDialog extends DialogView {
  /** A hash of what the adapter read, by which the next look knows the same dialog. */
  fingerprint: string;
}

export interface StoredDigest extends Digest {
  conversation: string;
  /** The session's `lookedAt` when the records were read. */
  lookedAt: number;
  /** What has been priced of its tokens, in dollars, and how many have no price. */
  spent?: { cost: number; unpriced: number };
}

/** The failure of a session's latest request, kept until one succeeds. */
export interface StoredFailure extends Failure {
  /** How often in a row it has happened. */
  tries: number;
  /** When it first happened. */
  since?: number;
  /** When mam next asks the agent to carry on. */
  retryAt: number;
  /** The turn that it cut short was begun by mam. */
  cutOurTurn: boolean;
  /** What to say in place of asking it to carry on, because its job has moved meanwhile. */
  standDown?: string;
  /** The envelope that last asked the agent to carry on. */
  probe?: string;
}

/** The columns that say what a session needs, as they are while it does not run. */
export const noNeeds = { attention: null, dialog: null, failure: null, isRunaway: 0 } as const;
