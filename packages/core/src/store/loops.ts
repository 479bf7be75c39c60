import { MamError } from '../platform/errors.js';
import { randomHex } from '../platform/hashes.js';
import type { Encoded } from './store.js';
import { decode, inList, type Store } from './store.js';
export type Verdict = 'pass' | 'fail';
export type LoopState = 'running' | 'passed' | 'needs-person' | 'cancelled';
/** The steps that are jobs. */
export type JobStep = 'plan' | 'build' | 'review';

/** What a loop was started with. It never changes. */
export interface LoopSetup {
  builder: string;
  reviewers: string[];
  planner: string | null;
  check: string | null;
  checkTimeout: number;
  merge: boolean;
  /** The rounds that it was given at first, and is given again by each `continue`. */
  rounds: number;
  instructions: Partial<Record<JobStep, string>>;
  /** The builder's folder. */
  folder: string;
  /** The builder's branch and its base, if it works in a worktree. */
  worktree: { branch: string; base: string } | null;
  /** The tree of the builder's folder at the start. Without a worktree, reviewers see what has changed since. */
  startTree: string;
}

export interface CheckResult {
  tree: string;
  passed: boolean;
  /** Such as `exited with status 1`. */
  ending: string;
  /** The end of what it printed. */
  output: string;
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
  /** The commit that mam has made of the tree, then the latest merge of the base into that, and the base's commit in it. */
  landing?: { sealed: string; commit: string; onto: string };
  /** The check of the tree combined with a base that has moved. */
  mergeCheck?: CheckResult;
  /** The files in which the tree conflicts with the base. */
  conflicts?: string[];
  outcome?: 'check-failed' | 'review-failed' | 'void' | 'conflict' | 'merge-check-failed' | 'passed' | 'merged';
}

export interface Loop {
  id: string;
  text: string;
  issuer: string | null;
  setup: LoopSetup;
  state: LoopState;
  /** What it does next, or did last. `begin` starts a round. */
  step: JobStep | 'begin' | 'check' | 'merge';
  reason: string | null;
  maxRounds: number;
  planJob: string | null;
  rounds: Round[];
  createdAt: number;
  endedAt: number | null;
}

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
    const step = loop.setup.planner ? 'plan' : 'begin';
    this.#store.insert('loops', {
      ...loop,
      id,
      state: 'running',
      step,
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

  /** Deletes the loops in which a session has built, since they hold its task and the output of its code. */
  erase(name: string): void {
    this.#store.run(`DELETE FROM loops WHERE setup ->> 'builder' = ?`, name);
  }

  deleteFinished(before: number): number {
    return this.#store.run(`DELETE FROM loops WHERE state IN ('passed', 'cancelled') AND endedAt <= ?`, before);
  }

  #where(condition: string, ...params: (string | number | string[])[]): Loop[] {
    return this.#store
      .all<Encoded<Loop, 'setup' | 'rounds'>>(`SELECT * FROM loops WHERE ${condition} ORDER BY seq`, ...params)
      .map((row) => ({ ...row, setup: decode(row.setup) as LoopSetup, rounds: decode(row.rounds) ?? [] }));
  }
}
