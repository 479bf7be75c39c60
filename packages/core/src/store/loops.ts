import { MamError } from '../platform/errors.js';
import { randomHex } from '../platform/hashes.js';
import type { Encoded } from './store.js';
import { decode, inList, type Store } from './store.js';
import type { Made } from './worktrees.js';
export type Verdict = 'pass' | 'fail';
export type LoopState = 'running' | 'passed' | 'needs-person' | 'cancelled';
/** The steps that are jobs. */
export type JobStep = 'plan' | 'build' | 'review';

/** Why a loop waits, or needs a person. */
export type LoopCause =
  | 'base'
  | 'turn'
  | 'checkout'
  | 'git'
  | 'rounds'
  | 'no-change'
  | 'check'
  | 'protected'
  | 'uncommitted'
  | 'no-report'
  | 'failed'
  | 'error';

/** What a loop was started with. It never changes. */
export interface LoopSetup {
  builder: string;
  reviewers: string[];
  planner: string | null;
  check: string | null;
  setup: string | null;
  hooks: boolean;
  protect: string[];
  allow: string[];
  checkTimeout: number;
  merge: boolean;
  /** The rounds that it was given at first, and is given again by each `continue`. */
  rounds: number;
  instructions: Partial<Record<JobStep, string>>;
  /** The builder's folder. */
  folder: string;
  /** The builder's branch and its base, if it works in a worktree. */
  worktree: { branch: string; base: string } | null;
}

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
  /** It has passed only at its second run. */
  flaky?: boolean;
}

export interface Review {
  job: string;
  /** The session that was asked. */
  reviewer: string;
  /** Filled in once it has reported. After a fallback, `session` is another than `reviewer`. */
  judged?: { session: string; agent: string | null; verdict: Verdict };
}

/** One tree, and what became of it. */
export interface Round {
  /** `null` for a round that only judges a tree again which has changed. */
  buildJob: string | null;
  /** The commit or tree against which reviewers see the change. */
  from?: string;
  tree?: string;
  check?: CheckResult;
  reviews: Review[];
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
  /** The commit that is to land, and its parent. */
  landing?: { commit: string; onto: string };
  /** The check of the tree combined with a base that has moved. */
  mergeCheck?: CheckResult;
  /** The files in which the tree conflicts with the base. */
  conflicts?: string[];
  /** It has ended only because the base has moved, and so does not count. */
  isFree?: boolean;
  outcome?: Setback | 'passed' | 'merged';
}

/** Why a round has not passed. */
export type Setback =
  'no-change' | 'refused' | 'unchanged' | 'check-failed' | 'review-failed' | 'void' | 'conflict' | 'merge-check-failed';

export interface Loop {
  id: string;
  text: string;
  issuer: string | null;
  setup: LoopSetup;
  state: LoopState;
  /** What it does next, or did last. `begin` starts a round. */
  step: JobStep | 'prepare' | 'begin' | 'check' | 'merge';
  cause: LoopCause | null;
  reason: string | null;
  /** For a running loop that waits: since when, and when it looks again. */
  waitingSince: number | null;
  wakeAt: number | null;
  /** How often git has failed in passing at this step. */
  retries: number;
  /** When its tree passed the reviews. Loops land in this order. */
  passedAt: number | null;
  known: Known;
  maxRounds: number;
  planJob: string | null;
  rounds: Round[];
  createdAt: number;
  endedAt: number | null;
}

export const notWaiting = { cause: null, reason: null, waitingSince: null, wakeAt: null } as const;

export const membersOfLoop = ({ setup: { builder, reviewers, planner } }: Loop) => [
  builder,
  ...reviewers,
  ...(planner ? [planner] : []),
];

export const isUnfinished = ({ state }: Loop) => state === 'running' || state === 'needs-person';

export class LoopTable {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  add(loop: Pick<Loop, 'text' | 'issuer' | 'setup'>): Loop {
    let id: string;
    do id = `l-${randomHex(4)}`;
    while (this.find(id));
    this.#store.insert('loops', {
      ...loop,
      id,
      state: 'running',
      step: 'prepare',
      maxRounds: loop.setup.rounds,
      createdAt: this.#store.clock.now(),
    });
    return this.get(id);
  }

  /** Oldest first. Of the finished ones, only the last `count` if that is given. */
  all(count = -1): Loop[] {
    const finished = `SELECT seq FROM loops WHERE state IN ('passed', 'cancelled') ORDER BY seq DESC LIMIT ?`;
    return this.#where(`state IN ('running', 'needs-person') OR seq IN (${finished})`, count);
  }

  unfinished(): Loop[] {
    return this.#where(`state IN ('running', 'needs-person')`);
  }

  runningIds(): string[] {
    return this.#store.all<{ id: string }>(`SELECT id FROM loops WHERE state = 'running'`).map(({ id }) => id);
  }

  /** Those in which this session builds. */
  builtBy(name: string, states: LoopState[]): Loop[] {
    return this.#where(`state ${inList} AND setup ->> 'builder' = ?`, states, name);
  }

  find(id: string): Loop | undefined {
    return this.#where('id = ?', id)[0];
  }

  get(id: string): Loop {
    const loop = this.find(id);
    if (loop) return loop;
    throw new MamError(
      'loop-not-found',
      `There is no loop ${id} in ${this.#store.workspace}.`,
      'See the ids with `mam loop list`.',
    );
  }

  update(id: string, changes: Partial<Omit<Loop, 'id' | 'setup'>>): Loop {
    this.#store.update('loops', changes, 'id = ?', id);
    return this.get(id);
  }

  /** The loop whose turn it is to land on a base. One that waits for the base to be mended holds up no other. */
  nextToLand(base: string): string | undefined {
    return this.#store.get<{ id: string }>(
      `SELECT id FROM loops WHERE state = 'running' AND step = 'merge' AND cause IS NOT 'base'
       AND setup ->> '$.worktree.base' = ? ORDER BY passedAt, seq LIMIT 1`,
      base,
    )?.id;
  }

  finishedBefore(time: number): Loop[] {
    return this.#where(`state IN ('passed', 'cancelled') AND endedAt <= ?`, time);
  }

  delete(id: string): void {
    this.#store.run('DELETE FROM loops WHERE id = ?', id);
  }

  #where(condition: string, ...params: (string | number | string[])[]): Loop[] {
    return this.#store
      .all<Encoded<Loop, 'setup' | 'rounds' | 'known'>>(
        `SELECT * FROM loops WHERE ${condition} ORDER BY seq`,
        ...params,
      )
      .map((row) => ({
        ...row,
        setup: decode(row.setup) as LoopSetup,
        rounds: decode(row.rounds) ?? [],
        known: decode(row.known) ?? {},
      }));
  }
}
