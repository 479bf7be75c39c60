// What a loop stores about its forge, its pull request and its issue. No token is among it.

export interface ForgeAddress {
  kind: 'github' | 'gitea';
  /** Such as `https://github.com`. */
  url: string;
  /** The `OWNER/NAME` that has the base, the pull requests and the issues. */
  repository: string;
  /** Set if `origin`, which gets the branches, is a fork of that. `upstream` is the remote that has the base. */
  fork?: { repository: string; upstream: string };
  /** The operator has said that this is GitHub, or it is github.com, so `GH_TOKEN` is meant for it. */
  takesAnyToken: boolean;
}

export const baseRemoteOf = (address: ForgeAddress | undefined) => address?.fork?.upstream ?? 'origin';

export interface PullRequest {
  /** Its branch on the forge. */
  branch: string;
  /** `null` between the first push and the opening. */
  number: number | null;
  url: string | null;
  /** The latest commit of its branch that mam has pushed or taken in. */
  head: string;
  /** Someone has merged it, which mam has seen while the loop was not watching it. */
  isMerged?: boolean;
  /** It is in the forge's merge queue, or is to be taken out of that. */
  queue?: 'in' | 'leaving';
  /** The ids of the comments, failed checks and removals from the merge queue that have been acted on. */
  handled: string[];
  /** The round whose report was the last reply. What earlier rounds were sent back with has been answered. */
  answered: number;
  /** A hash of its checks and reviews, and since when they have been all green like that. */
  green?: { hash: string; since: number };
  /** A hash of what the forge last showed, and since when it has. */
  seen?: { hash: string; since: number };
}

/** A comment, or a failed check with the part of its log that matters. */
export interface Remark {
  id: string;
  isCheck?: boolean;
  /** The author, or the check's name. */
  from: string;
  text: string;
  url: string;
  /** Such as `src/a.ts:12`. */
  place?: string;
}

/** `resting` work waits for a place or for its pull request, and `held` work for a person. */
export type ClaimState = 'working' | 'resting' | 'held' | 'done';

export interface IssueRecord {
  /** This loop's claim on its issue: the commit on the forge, and what that says. */
  claim?: { commit: string; state: ClaimState; at: number };
  /** The `endedAt` of the last stop that has been told on the issue. */
  toldAt?: number;
}
