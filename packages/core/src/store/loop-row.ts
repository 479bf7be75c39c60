import { shortHash } from '../platform/hashes.js';
import type { ForgeAddress, IssueRecord, PullRequest, Remark } from './forge-row.js';
import type { Session } from './session-row.js';
import type { LoopChoices, LoopSandbox } from './settings/loop-choices.js';
import type { Made } from './worktrees.js';

export type Verdict = 'pass' | 'fail';

export type LoopState = 'queued' | 'running' | 'passed' | 'needs-person' | 'cancelled';

/** The steps that are jobs. */
export type JobStep = 'plan' | 'build' | 'review';

/** Why a loop waits, or needs a person. docs/stopped-tasks.md says what each means. */
export type LoopCause =
  | ('queue' | 'builder' | 'dependency' | 'paused' | 'withdrawn' | 'halted' | 'budget' | 'turn' | 'base' | 'checkout')
  | ('limit' | 'billing' | 'login' | 'model' | 'launch' | 'died' | 'stopped' | 'session' | 'dialog' | 'timeout')
  | ('question' | 'no-report' | 'failed' | 'rounds' | 'no-change' | 'setup' | 'check' | 'protected' | 'uncommitted')
  | ('answer' | 'pull-request' | 'forge' | 'claimed')
  | ('git' | 'error');

/** A recipe for a session, with the account that the operator's shell gave it when the loop was started. */
export type Worker = Pick<Session, 'agent' | 'settings' | 'realHome' | 'homeEnv'> & {
  /** The worker that builds after two rounds of this one have failed. */
  escalate?: string;
};

/** How a task is to be built, judged and landed. */
export interface Policy extends Pick<LoopChoices, 'ignoreChecks' | 'trustBots'> {
  /** Each names one of `workers`, or else a session. */
  builder: string;
  reviewers: string[];
  planner: string | null;
  /** Their fallbacks are among them. */
  workers: Record<string, Worker>;
  check: string | null;
  setup: string | null;
  hooks: boolean;
  /** Whether the check also shows what a change's tests prove. `tests` are patterns for them, in place of the usual names. */
  prove: boolean;
  tests: string[];
  protect: string[];
  allow: string[];
  /** `null` leaves everything unconfined. */
  sandbox: LoopSandbox | null;
  /** Seconds. */
  checkTimeout: number;
  stepTimeout: number;
  /** The branch that it builds on, unless its builder has no worktree. */
  base: string | null;
  merge: boolean;
  /** It ends in a pull request, and `merge` is then done by the forge. */
  pr: boolean;
  /** How often CI, comments and conflicts may send its pull request back. */
  prRounds: number;
  /** Set if it ends in a pull request, or its task is an issue. */
  forge?: ForgeAddress;
  /** The rounds that it is given at first, and again by a `continue` once it has used them. */
  rounds: number;
  instructions: Partial<Record<JobStep, string>>;
}

/** One change to what is asked of a loop. They are numbered from 1, and what it was started with is revision 0. */
export interface Revision {
  kind: 'note' | 'text' | 'policy' | 'continue';
  at: number;
  /** The note itself, or what has changed. */
  detail: string;
}

/** The backlog that a loop's task has come from. `input` is JSON on stdin. */
export type Source =
  | { kind: 'checklist' | 'backlog-md' | 'json' | 'beads'; path: string }
  | { kind: 'input' }
  | { kind: 'label'; label: string };

/** What a loop knows of its builder's folder. */
export interface Work {
  /** The base's commit at the start. For a builder without a worktree, the tree of its folder then. */
  origin?: string;
  /** The same for the work as it is now, which a conflict moves on. */
  from?: string;
  /** What the folder held when mam last read or wrote it. It is unknown while a builder is at work. */
  tree?: string;
  /** How long the worktree and its setup took. */
  prepareMs?: number;
  /** What the check has made in the folder of a builder that has no worktree. */
  made?: Made;
  /** What the branch of a cancelled loop holds. `null` if it had changed nothing, and the branch is gone. */
  left?: { from: string; tree: string } | null;
}

/** One tree, and what became of it. The results of its gates are evidence, and are kept apart. */
export interface Round {
  /** The request's revision when the round began. */
  revision: number;
  /** Its tree is the folder as it was found, as after an edit by hand. */
  hasNoBuild?: boolean;
  /** The commit or tree against which reviewers see the change. */
  from?: string;
  tree?: string;
  /** If its result is a report and no change, the `seq` of the attempt that has that. */
  answer?: number;
  /** The commit message that the builder has proposed. */
  proposal?: string;
  /** How often the check has rewritten the builder's files. */
  rewrites?: number;
  /** The tree that the change gives on a base that has moved, or on the changes ahead of it. */
  combined?: { tree: string };
  /** The commit that has its tree on the branch of the pull request. */
  pushed?: string;
  outcome?: Setback | 'passed' | 'merged';
  /** What the builder has written that git ignores, if the check has failed. */
  ignored?: string[];
  /** The check fails on the base as well. */
  isBaseRed?: boolean;
  /** The files in which the tree conflicts with the base. */
  conflicts?: string[];
  /** The commits that it has met there, each with its subject, and the tree that has the markers. */
  met?: { commits: string[]; tree: string };
  /** What the forge has sent it back with. */
  remarks?: Remark[];
  /** It has ended through no fault of the builder's, and so does not count. */
  isFree?: boolean;
  /** The folder's trees before and after a person has edited it, which they did after this round. */
  handEdit?: { from: string; to: string };
}

/** Why a round has not passed. */
export type Setback =
  | (
      | 'no-change'
      | 'refused'
      | 'unchanged'
      | 'check-failed'
      | 'unproven'
      | 'review-failed'
      | 'void'
      | 'steered'
      | 'edited'
    )
  | ('conflict' | 'merge-check-failed' | 'ci-failed' | 'commented');

/** A loop's place in the queue of its base. It gets that when its tree passes, and keeps it through a conflict. */
export interface Turn {
  at: number;
  /** The files that its change touches. */
  files: string[];
  /** Its change on top of those that are ahead of it, whose tree is `ontoTree`. */
  stacked?: { ontoTree: string; tree: string; commit: string; state: 'open' | 'red' | 'conflict' };
  /** How often someone else has moved the base while it was next. */
  overtaken?: number;
}

/** A push or a merge that has been allowed, and whose result is not on record yet. */
export interface Publication {
  kind: 'merge' | 'push';
  commit: string;
}

export interface Loop {
  seq: number;
  id: string;
  key: string | null;
  issuer: string | null;
  source: Source | null;
  /** When the run began whose budget it is under. */
  run: number | null;
  /** The loop whose commit it reverts. */
  undoes: string | null;

  /** A `plan` writes one, an `acceptance` tries a plan's criteria, and a `fix` is a task for one that is unmet. */
  kind: 'task' | 'fix' | 'plan' | 'acceptance';
  /** The plan that it is a part of, and the headings that it stands under there. */
  planId: number | null;
  headings: string[];
  /** The file in which a loop of the kind `plan` leaves that. */
  output: string | null;

  // The request.
  text: string;
  policy: Policy;
  /** The choices that were given as flags. The rest of its policy follows mam.yaml. */
  given: LoopChoices;
  revisions: Revision[];
  /** The loops that must land before it begins. */
  after: string[];

  // The work.
  /** The builder's folder, and its branch if that is a worktree. */
  folder: string;
  branch: string | null;
  work: Work;
  rounds: Round[];
  maxRounds: number;
  publishing: Publication | null;
  /** The commit that it has merged or kept. */
  result: string | null;
  pullRequest: PullRequest | null;
  issue: IssueRecord | null;

  // Its place in the queue.
  state: LoopState;
  /** `elsewhere` is for an issue that another machine has done. */
  outcome: 'merged' | 'answered' | 'kept' | 'elsewhere' | 'reverted' | null;
  /** What it is at, or was at last. This is for people and for the queue. No decision about its work reads it. */
  step: JobStep | 'check' | 'merge';
  priority: number;
  /** Among those of one priority, a lower one begins first. */
  position: number;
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
  /** It was cancelled with `--discard`. */
  isDiscarded: 0 | 1;
  /** The operator has let it go on past a limit of its run. */
  isPastBudget: 0 | 1;
  cause: LoopCause | null;
  reason: string | null;
  /** For a running loop that waits: since when, and the time before which there is no need to look at it. */
  waitingSince: number | null;
  wakeAt: number | null;
  /** A person has been told of that wait. */
  isPersonTold: 0 | 1;
  /** How often one of mam's own steps has met a transient fault, in a row. */
  retries: number;
  /** When it next has something to tell or ask the forge, apart from its steps. */
  forgeAt: number | null;
  /** When its latest tree passed the reviews. */
  passedAt: number | null;
  turn: Turn | null;
  /** How many of the queue's slots for agents it holds. */
  slots: number;
  createdAt: number;
  endedAt: number | null;
}

export const notWaiting = { cause: null, reason: null, waitingSince: null, wakeAt: null, isPersonTold: 0 } as const;

export const isUnfinished = ({ state }: Pick<Loop, 'state'>) => state !== 'passed' && state !== 'cancelled';

export const lastRound = ({ rounds }: Pick<Loop, 'rounds'>) => rounds.at(-1) as Round;

export const mergesLocally = ({ merge, pr }: Pick<Policy, 'merge' | 'pr'>) => merge && !pr;

/** It changes no file, and so has no folder of its own. */
export const isInquiry = ({ kind }: Pick<Loop, 'kind'>) => kind === 'plan' || kind === 'acceptance';

/** The seat whose work the reviewers judge. */
export const authorSeatOf = ({ kind }: Pick<Loop, 'kind'>) => (kind === 'plan' ? 'plan' : 'build');

/** What the operator has told it, oldest first. */
export const notesOf = ({ revisions }: Loop) =>
  revisions.flatMap(({ kind, detail }) => (kind === 'note' ? detail : []));

/** The number of the latest revision of one of these kinds. */
export const latestRevision = ({ revisions }: Loop, ...kinds: Revision['kind'][]) =>
  revisions.findLastIndex(({ kind }) => kinds.includes(kind)) + 1;

/**
 * It changes with whatever a person decides on: with each instruction, and each time that the loop stops or goes on.
 * The steps of a loop that runs by itself leave it as it is.
 */
export function etagOf({ id, state, cause, endedAt, outcome, revisions, rounds }: Loop): string {
  const stop = state === 'needs-person' ? [cause, rounds.at(-1)?.from, rounds.at(-1)?.tree] : [];
  return shortHash(JSON.stringify([id, revisions.length, endedAt, outcome, stop]));
}

/** To go on from these is a decision about that one loop. */
export const needsDecision = ({ state, cause }: Loop) =>
  state === 'needs-person' && ['question', 'answer', 'protected', 'withdrawn', 'dependency'].includes(cause ?? '');

type Team = Pick<Policy, 'builder' | 'reviewers' | 'planner' | 'workers'>;

export const workerNamed = ({ workers }: Pick<Team, 'workers'>, name: string) =>
  Object.hasOwn(workers, name) ? workers[name] : undefined;

/** The named sessions that it relies on. */
export const membersOfLoop = ({ policy }: { policy: Team }) =>
  [policy.builder, ...policy.reviewers, ...(policy.planner ? [policy.planner] : [])].filter(
    (name) => !workerNamed(policy, name),
  );
