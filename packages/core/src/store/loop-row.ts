import type { Grants } from '../platform/sandbox/profile.js';
import type { ForgeAddress, IssueRecord, PullRequest, Remark } from './forge-row.js';
import type { Session } from './session-row.js';
import type { Made } from './worktrees.js';

export type Verdict = 'pass' | 'fail';
export type LoopState = 'queued' | 'running' | 'passed' | 'needs-person' | 'cancelled';
/** The steps that are jobs. */
export type JobStep = 'plan' | 'build' | 'review';

/** Why a loop waits, or needs a person. docs/task-to-merge.md says what each means. */
export type LoopCause =
  | ('queue' | 'builder' | 'dependency' | 'paused' | 'halted' | 'budget' | 'turn' | 'base' | 'checkout')
  | ('limit' | 'billing' | 'login' | 'model' | 'launch' | 'died' | 'stopped' | 'session' | 'dialog' | 'timeout')
  | ('question' | 'no-report' | 'failed' | 'rounds' | 'no-change' | 'setup' | 'check' | 'protected' | 'uncommitted')
  | ('pull-request' | 'forge' | 'claimed')
  | ('git' | 'error');

/** A recipe for a session, with the account that the operator's shell gave it when the loop was started. */
export type Worker = Pick<Session, 'agent' | 'settings' | 'realHome' | 'homeEnv'>;

/** What a loop was started with. It never changes. */
export interface LoopSetup {
  /** Each names one of `workers`, or else a session. */
  builder: string;
  reviewers: string[];
  planner: string | null;
  /** Their fallbacks are among them. */
  workers: Record<string, Worker>;
  check: string | null;
  setup: string | null;
  hooks: boolean;
  protect: string[];
  allow: string[];
  /** Seconds. */
  checkTimeout: number;
  stepTimeout: number;
  merge: boolean;
  /** It ends in a pull request, and `merge` is then done by the forge. */
  pr?: boolean;
  /** How often CI, comments and conflicts may send its pull request back. */
  prRounds?: number;
  /** Set if it ends in a pull request, or its task is an issue. */
  forge?: ForgeAddress;
  /** The rounds that it was given at first, and is given again by each `continue`. */
  rounds: number;
  instructions: Partial<Record<JobStep, string>>;
  /** The builder's folder. */
  folder: string;
  /** The builder's branch and its base, if it works in a worktree. */
  worktree: { branch: string; base: string } | null;
}

/** What a loop's sandbox allows. Without `check`, only its workers are in it. */
export type LoopSandbox = Grants & { check: boolean };

/** The backlog that a loop's task has come from. `input` is JSON on stdin. */
export type Source =
  { kind: 'checklist' | 'backlog-md'; path: string } | { kind: 'input' } | { kind: 'label'; label: string };

/** What a loop has learnt as it went. */
export interface Known {
  /** The base's commit at the start. For a builder without a worktree, the tree of its folder then. */
  origin?: string;
  /** The same for the work as it is now, which a conflict moves on. */
  from?: string;
  /** What the check has made in the folder of a builder that has no worktree. */
  made?: Made;
  /** The check's result on commits of the base. */
  bases?: Record<string, CheckResult>;
  /** A hash of the changes to protected files that the operator has approved. */
  approved?: string;
  /** The rounds that were over at the last `continue`. A person may have mended what failed in them. */
  staleRounds?: number;
  /** The same for attempts, as the last one's `seq`. */
  staleAttempts?: number;
  /** It was cancelled with `--discard`. */
  isDiscarded?: boolean;
  /** The operator has let it go on past a limit of its run. */
  isPastBudget?: boolean;
}

export interface CheckResult {
  tree: string;
  passed: boolean;
  /** Such as `exited with status 1`. */
  ending: string;
  /** What it printed. Of long output, the start, the lines that look like failures, and the end. */
  output: string;
  /** What has failed, if it is not the check's own command. */
  stage?: 'setup' | 'pre-commit' | 'commit-msg';
  /** The shell could not find the command. */
  isMissing?: boolean;
  /** What the sandbox has certainly refused it. */
  refusal?: string;
  /** It has passed only at its second run. */
  flaky?: boolean;
}

/** One tree, and what became of it. */
export interface Round {
  /** The commit or tree against which reviewers see the change. */
  from?: string;
  tree?: string;
  check?: CheckResult;
  /** The commit message that the builder has proposed. */
  proposal?: string;
  /** Why the tree went back unchecked. */
  objections?: string[];
  /** What the builder has written that git ignores, if the check has failed. */
  ignored?: string[];
  /** The check fails on the base as well. */
  isBaseRed?: boolean;
  /** How often the check has rewritten the builder's files. */
  rewrites?: number;
  /** The latest tree that has passed in a clean checkout, and the message as the hooks have left it. */
  proof?: { tree: string; message: string };
  /** The commit that is to land or is kept, and its parent. */
  landing?: { commit: string; onto: string };
  /** The check of the tree combined with a base that has moved. */
  mergeCheck?: CheckResult;
  /** The files in which the tree conflicts with the base. */
  conflicts?: string[];
  /** What the forge has sent it back with. */
  remarks?: Remark[];
  /** Its tree is on the branch of the pull request. */
  isPushed?: boolean;
  /** It has ended only because the base has moved, and so does not count. */
  isFree?: boolean;
  outcome?: Setback | 'passed' | 'merged';
}

/** Why a round has not passed. */
export type Setback =
  | 'no-change'
  | 'refused'
  | 'unchanged'
  | 'check-failed'
  | 'review-failed'
  | 'void'
  | 'steered'
  | 'conflict'
  | 'merge-check-failed'
  | 'ci-failed'
  | 'commented';

export interface Loop {
  seq: number;
  id: string;
  key: string | null;
  text: string;
  issuer: string | null;
  source: Source | null;
  /** When the run began whose budget it is under. */
  run: number | null;
  setup: LoopSetup;
  /** `null` leaves everything unconfined. `continue` gives it what the operator has granted since. */
  sandbox: LoopSandbox | null;
  state: LoopState;
  /** `elsewhere` is for an issue that another machine has done. */
  outcome: 'merged' | 'kept' | 'elsewhere' | null;
  /** What it does next, or did last. `begin` starts a round. */
  step: JobStep | 'begin' | 'check' | 'merge';
  maxRounds: number;
  rounds: Round[];
  /** What the operator has told it, oldest first. */
  notes: string[];
  known: Known;
  pullRequest: PullRequest | null;
  issue: IssueRecord | null;
  /** When it next has something to tell or ask the forge, apart from its steps. */
  forgeAt: number | null;

  priority: number;
  /** The loops that must land before it begins. */
  after: string[];
  /** The loops of a named builder take turns in its folder, which this names. It is empty if the builder is a worker. */
  lane: string;
  namedBuilder: string | null;
  /** It waits neither for another loop nor for a larger budget. */
  isReady: 0 | 1;
  hasBegun: 0 | 1;
  /** Its folder has been made ready since it last left the queue. */
  isPrepared: 0 | 1;
  /** Since it stopped running, its workers have been stopped and its work put away. */
  isTidy: 0 | 1;

  cause: LoopCause | null;
  reason: string | null;
  /** For a running loop that waits: since when, and the time before which there is no need to look at it. */
  waitingSince: number | null;
  wakeAt: number | null;
  /** A person has been told of that wait. */
  isPersonTold: 0 | 1;
  /** How often git has failed in passing at this step. */
  retries: number;
  /** When its tree passed the reviews. Loops land in this order. */
  passedAt: number | null;
  createdAt: number;
  endedAt: number | null;
}

export const notWaiting = { cause: null, reason: null, waitingSince: null, wakeAt: null, isPersonTold: 0 } as const;

export const isUnfinished = ({ state }: Pick<Loop, 'state'>) => state !== 'passed' && state !== 'cancelled';

export const workerNamed = ({ workers }: Pick<LoopSetup, 'workers'>, name: string) =>
  Object.hasOwn(workers, name) ? workers[name] : undefined;

/** The named sessions that it relies on. */
export const membersOfLoop = ({ setup }: { setup: Pick<LoopSetup, 'builder' | 'reviewers' | 'planner' | 'workers'> }) =>
  [setup.builder, ...setup.reviewers, ...(setup.planner ? [setup.planner] : [])].filter(
    (name) => !workerNamed(setup, name),
  );
