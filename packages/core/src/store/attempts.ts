import type { Descendant } from '../platform/processes/process-table.js';
import type { Verdict } from './loop-row.js';
import type { EndedJobState, JobCause } from './states.js';
import type { Encoded, Store } from './store.js';
import { decode } from './store.js';
import type { ModelTokens, Totals } from './tokens.js';

/** A part in a round. Each reviewer has its own, counted from 1. */
export type Seat = 'plan' | 'build' | `review${number}` | 'check' | 'merge';

/** How an attempt has ended. After `done`, `answer`, `pass` and `fail` its seat has its result. */
export type AttemptOutcome =
  Verdict | 'answer' | Exclude<EndedJobState, 'interrupted'> | JobCause | 'launch-failed' | 'unavailable';

/** A builder or a planner has ended its work, with a change or with an answer. */
export const isDelivery = (outcome: AttemptOutcome | null | undefined) => outcome === 'done' || outcome === 'answer';

export const isResult = (outcome: AttemptOutcome | null | undefined) =>
  isDelivery(outcome) || outcome === 'pass' || outcome === 'fail';

export type Span = [from: number, to: number];

/** What the supervisor notes while an agent is at an attempt. */
export interface Watch {
  /** When the agent got the job. The step's time counts from here, and waits that are not its fault move it on. */
  countsFrom?: number;
  pausedAt?: number;
  /** How long it took to get its agent ready. */
  leadMs?: number;
  /** How long the machine has slept during the attempt. */
  sleptMs?: number;
  /** When nothing worked on it. */
  idle?: Span[];
  wasReminded?: boolean;
  /** How far the agent's record had come, and since when. */
  record?: { end: number; since: number };
  /** The `activitySince` of the session when its record was last searched for a result. */
  searchedAt?: number;
  /** The counts of its conversation before the attempt. */
  tokensBefore?: Totals;
  /** Hashes of the parts of its job that a later job in this conversation need not repeat. */
  told?: string[];
  /** The processes that its session had before the attempt. */
  processesBefore?: Descendant[];
}

/** Which part of a loop an attempt is at, and for which request. */
export interface Part {
  loop: string;
  /** The plan has round 0. */
  round: number;
  seat: Seat;
  /** The session or worker that the loop names for the seat. */
  asked: string | null;
  /** The request's revision from which the agent's job was written. */
  revision: number;
  /** What it judges, and for a review the other inputs of its verdict. */
  tree: string | null;
  inputs: object | null;
}

/**
 * One offer of a job, or one try at a step of mam's own. A retry, a crash, a fallback and a timeout each begin another.
 * This is the only record of its result. That of a loop outlasts its job and its session.
 */
export interface Attempt extends ModelTokens {
  seq: number;
  job: string | null;
  session: string | null;
  generation: number | null;
  agent: string | null;
  /** The worker that its session was made from. */
  worker: string | null;
  startedAt: number;
  endedAt: number | null;
  outcome: AttemptOutcome | null;
  /** The agent's report, or why there is none. */
  report: string | null;
  watch: Watch;
}

export type StepAttempt = Attempt & Part;

export const isOfLoop = (attempt: (Attempt & Partial<Part>) | undefined): attempt is StepAttempt =>
  Boolean(attempt?.loop);

export class AttemptTable {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  add(attempt: Partial<Omit<StepAttempt, 'seq'>>): void {
    this.#store.insert('attempts', { startedAt: this.#store.clock.now(), ...attempt });
  }

  /** Oldest first. */
  ofLoop(id: string): StepAttempt[] {
    return this.#where('loop = ? ORDER BY seq', id);
  }

  find(seq: number): StepAttempt | undefined {
    return this.#where('seq = ?', seq)[0];
  }

  latestAtJob(job: string): (Attempt & Partial<Part>) | undefined {
    return this.#where('job = ? ORDER BY seq DESC LIMIT 1', job)[0];
  }

  /** Of those in loops. */
  latestOfSession(name: string): StepAttempt | undefined {
    return this.#where('session = ? AND loop IS NOT NULL ORDER BY seq DESC LIMIT 1', name)[0];
  }

  /** The last attempt of each loop that needs a person, if it has ended without a result in a session that still runs. */
  awaitedLate(): StepAttempt[] {
    return this.#where(`seq IN (
      SELECT max(a.seq) FROM loops CROSS JOIN attempts AS a ON a.loop = loops.id WHERE loops.state = 'needs-person'
      GROUP BY a.loop, a.round, a.seat)
      AND outcome NOT IN ('done', 'answer', 'pass', 'fail') AND (SELECT status FROM sessions WHERE name = session) = 'running'`);
  }

  /** The open jobs of the loops that hold slots, oldest offer first. */
  openInSlots(): { loop: string; session: string; isUntyped: 0 | 1 }[] {
    return this.#store.all(`SELECT loop, session, EXISTS (SELECT 1 FROM envelopes INDEXED BY envelopes_of_job
        WHERE envelopes.job = attempts.job AND kind = 'job' AND envelopes.state = 'pending') AS isUntyped
      FROM loops CROSS JOIN attempts ON loop = loops.id
      WHERE loops.state = 'running' AND slots > 0 AND job IS NOT NULL AND attempts.outcome IS NULL ORDER BY attempts.seq`);
  }

  /** The time that it has lately taken to get an agent ready, as a share of its turn. */
  usualLeadShare(): number {
    const sql = `SELECT total(watch ->> 'leadMs') / total(endedAt - (watch ->> 'countsFrom')) AS share
      FROM (SELECT * FROM attempts ORDER BY seq DESC LIMIT 40) WHERE outcome IN ('done', 'answer', 'pass', 'fail') AND watch ->> 'leadMs'`;
    return Math.max(0, this.#store.get<{ share: number | null }>(sql)?.share ?? 0);
  }

  update({ seq }: Attempt, changes: Partial<Omit<StepAttempt, 'seq' | 'watch'>>): void {
    this.#store.update('attempts', changes, 'seq = ?', seq);
  }

  /** Changes some fields of its watch. `null` removes one. */
  note({ seq }: StepAttempt, changes: { [Key in keyof Watch]?: Watch[Key] | null }): void {
    this.#store.run('UPDATE attempts SET watch = json_patch(watch, ?) WHERE seq = ?', changes, seq);
  }

  #where(condition: string, ...params: (string | number)[]): StepAttempt[] {
    return this.#store
      .all<Encoded<StepAttempt, 'watch' | 'inputs'>>(`SELECT * FROM attempts WHERE ${condition}`, ...params)
      .map((row) => ({ ...row, inputs: decode(row.inputs), watch: decode(row.watch) ?? {} }));
  }
}
