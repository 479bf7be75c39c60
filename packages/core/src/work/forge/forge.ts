import { MamError } from '../../platform/errors.js';
import type { Remark } from '../../store/forge-row.js';

/** What mam needs of a forge. Each method throws a `ForgeError` if it gets no answer. */
export interface Forge {
  /** Whether the token may push to the repository, and which one that is a fork of. */
  repository(): Promise<{ mayPush: boolean; parent: string | undefined }>;
  /** Throws unless the token may open a pull request against `base`, and read its checks. It changes nothing. */
  tryPulls(base: string, tip: string): Promise<void>;
  /** Whether a user may write to the repository. Only their words reach an agent. */
  mayWrite(user: string): Promise<boolean>;

  /** The pull request that a branch has, in whatever state. */
  findPull(branch: string, base: string): Promise<Pull | undefined>;
  openPull(pull: { branch: string; base: string; title: string; body: string }): Promise<Pull>;
  pull(number: number): Promise<Pull>;
  checks(commit: string): Promise<Checks>;
  /** The checks that the rules of a branch require. A `*` in a name stands for any text. */
  requiredChecks(branch: string): Promise<string[]>;
  reviews(number: number): Promise<Reviews>;
  /** Resolves each open thread on a line that has only these comments. */
  resolveThreads(number: number, comments: string[]): Promise<void>;
  /** Merges a pull request, or adds it to the merge queue of its base, only if its head is still that commit. */
  merge(number: number, commit: { head: string; title: string; body: string }): Promise<MergeAnswer>;
  queueEntry(number: number): Promise<QueueEntry>;
  dequeue(number: number): Promise<void>;

  /** These two are for issues and pull requests alike. */
  comments(number: number): Promise<Comment[]>;
  comment(number: number, text: string): Promise<void>;

  openIssues(label: string): Promise<Issue[]>;
  issue(number: number): Promise<Issue>;
  /** The open issues that block one. One in another repository is given by its address. */
  blockers(issue: Issue): Promise<(number | string)[]>;
  /** Who has put a label on an issue since its title and text were last edited. */
  labellersSinceEdit(issue: Issue, label: string): Promise<string[]>;
  removeLabel(number: number, label: string): Promise<void>;
  closeIssue(number: number): Promise<void>;
}

export interface Pull {
  number: number;
  url: string;
  state: 'open' | 'closed' | 'merged';
  head: string;
  mergeCommit: string | null;
  /** The forge does not see how it could be merged. It may only be behind with working that out. */
  mayConflict: boolean;
  /** The forge knows of a check that has not passed, though it would allow a merge. */
  isUnstable: boolean;
}

export interface Checks {
  /** The run of each check that counts. */
  all: Check[];
  /** The token may not read every kind of check. */
  isPartial: boolean;
}

export interface Check {
  /** Another for each run. */
  id: string;
  name: string;
  /** The name of the workflow that it is a job of. */
  workflow?: string;
  url: string;
  /** A run that was skipped or cancelled, or waits for someone's approval, says nothing about the code. */
  state: 'pending' | 'passed' | 'failed' | 'cancelled' | 'skipped';
  /** All that the forge has of its output. */
  log(): Promise<string>;
}

export interface Reviews {
  /** Oldest first. */
  verdicts: Review[];
  /** The texts of the submitted reviews, and their comments on lines. */
  comments: Comment[];
  /** The users and teams who have been asked for a review, and have yet to give it. */
  requested: string[];
}

export interface Review {
  author: string;
  /** It is an app, which only an administrator can have installed. */
  isBot: boolean;
  asksForChanges: boolean;
}

/** `from` is its author. */
export interface Comment extends Remark {
  /** It is the text of a review that asks for changes. */
  asksForChanges?: boolean;
}

export type MergeAnswer = { is: 'merged' | 'queued' | 'behind' | 'not-yet' } | { is: 'refused'; why: string };

export interface QueueEntry {
  isQueued: boolean;
  /** The last time that it has left the merge queue. `commit` is what the queue had tested. */
  removal?: { id: string; why: string; commit: string | undefined };
}

export interface Issue {
  number: number;
  title: string;
  body: string;
  author: string;
  url: string;
  isOpen: boolean;
  labels: string[];
  updatedAt: string;
  /** The forge says that nothing blocks it, so there is no need to ask. */
  isFree?: boolean;
}

/** The forge has not done what it was asked. */
export class ForgeError extends MamError {
  /** 0 if no answer came. */
  readonly status: number;
  /** Set if the fault will pass by itself: the time before which there is no use in asking again. */
  readonly retryAt: number | undefined;
  /** The forge's own words. */
  readonly said: string;

  constructor(
    message: string,
    hint: string,
    { status = 0, retryAt, said = '' }: { status?: number; retryAt?: number; said?: string } = {},
  ) {
    super('refused', message, hint);
    this.status = status;
    this.retryAt = retryAt;
    this.said = said;
  }
}

/** For a `catch`: these statuses are an answer. */
export const ifStatus =
  <T>(statuses: number[], answer: (error: ForgeError) => T) =>
  (error: unknown): T => {
    if (error instanceof ForgeError && error.retryAt === undefined && statuses.includes(error.status))
      return answer(error);
    throw error;
  };
