import type { Grants } from '../../platform/sandbox/profile.js';

/** What a loop is started with, by flags or under `loop:` in mam.yaml. */
export interface LoopChoices {
  /** Each names a session, else a worker of mam.yaml, else an agent. */
  builder?: string;
  reviewers?: string[];
  planner?: string;
  /** A shell command that each tree must pass. Only the operator can give it. */
  check?: string;
  /** A shell command that prepares the clean checkout for the check. The default is the builder's. Only the operator can give it. */
  setup?: string;
  /** Whether the repository's `pre-commit` and `commit-msg` hooks are part of the check. They are by default. */
  hooks?: boolean;
  /** Whether the check also runs with only a change's tests, and with only the base's. It does by default. */
  prove?: boolean;
  /** Patterns as in `.gitignore` of the files that are tests, in place of the usual names. */
  tests?: string[];
  /** Patterns as in `.gitignore`, of more files whose change the operator must approve. */
  protect?: string[];
  /** Patterns of files that may be large, or look as if they held a secret or a conflict. */
  allow?: string[];
  /** `false` frees workers and checks from the sandbox, and an object widens it. Only the operator can give it. */
  sandbox?: boolean | Partial<LoopSandbox>;
  /** Seconds. */
  checkTimeout?: number;
  stepTimeout?: number;
  /** The branch that a worker builds on. The default is the one that is checked out. */
  base?: string;
  /** How many workers, and how many setups and checks, run at once. They hold for the whole queue. */
  parallel?: number;
  parallelChecks?: number;
  rounds?: number;
  merge?: boolean;
  /** Opens a pull request in place of merging locally. Only the operator can give this and the next seven. */
  pr?: boolean;
  /** The default is found from `origin`. */
  forge?: 'github' | 'gitea';
  /** The forge's web address, if `origin` does not show it. */
  forgeUrl?: string;
  /** The remote whose repository gets the pull requests, if `origin` is a fork. */
  forgeRemote?: string;
  /** Checks and workflows of the forge that do not count. A `*` stands for any text. */
  ignoreChecks?: string[];
  /** The logins of review bots whose findings go to the builder. */
  trustBots?: string[];
  /** How many pull requests may wait at a time. It holds for the whole queue. */
  maxOpenPrs?: number;
  /** How often CI, comments and conflicts may send one back. */
  prRounds?: number;
  /** Added to what mam tells the agent at each step. */
  instructions?: { plan?: string; build?: string; review?: string };
}

/** The limits of a run, by flags or under `loop:` in mam.yaml. `none` lifts one. */
export interface BudgetChoices {
  /** Such as `07:00`, `8h` or an ISO 8601 time. */
  until?: string;
  /** A number, or such as `500k` or `5M`. */
  maxTokens?: number | string;
  maxTaskTokens?: number | string;
  /** In dollars at list prices. */
  maxCost?: number | string;
}

/** What a loop's sandbox allows. Without `check`, only its workers are in it. */
export type LoopSandbox = Grants & { check: boolean };
