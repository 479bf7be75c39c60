import { MamError } from '../../platform/errors.js';
import type { Remark } from '../../store/forge-row.js';

/** What mam needs of a forge. Each method throws a `ForgeError` if it gets no answer. */
export interface Forge {
  /** Whether the token may push. */
  mayPush(): Promise<boolean>;
  /** Whether a user may write to the repository. Only their words reach an agent. */
  mayWrite(user: string): Promise<boolean>;

  /** The pull request that a branch has, in whatever state. */
  findPull(branch: string, base: string): Promise<Pull | undefined>;
  openPull(pull: { branch: string; base: string; title: string; body: string }): Promise<Pull>;
  pull(number: number): Promise<Pull>;
  /** The latest run of each check on a commit. */
  checks(commit: string): Promise<Check[]>;
  /** The submitted reviews of a pull request, oldest first, and their comments on lines. */
  reviews(number: number): Promise<{ verdicts: Review[]; comments: Comment[] }>;
  /** Merges a pull request only if its head is still that commit. */
  merge(number: number, commit: { head: string; title: string; body: string }): Promise<MergeAnswer>;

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
}

export interface Check {
  /** Another for each run. */
  id: string;
  name: string;
  url: string;
  /** A run that was skipped or cancelled, or waits for someone's approval, says nothing about the code. */
  state: 'pending' | 'passed' | 'failed' | 'cancelled' | 'skipped';
  /** All that the forge has of its output. */
  log(): Promise<string>;
}

export interface Review {
  author: string;
  asksForChanges: boolean;
}

/** `from` is its author. */
export type Comment = Remark;

export type MergeAnswer = { is: 'merged' | 'behind' | 'not-yet' } | { is: 'refused'; why: string };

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
