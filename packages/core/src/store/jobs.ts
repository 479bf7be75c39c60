import { MamError } from '../platform/errors.js';
import { randomHex } from '../platform/hashes.js';
import type { AttemptOutcome, Seat, StepAttempt } from './attempts.js';
import { isResult } from './attempts.js';
import type { JobStep, Verdict } from './loop-row.js';
import type { Incarnation } from './session-row.js';
import type { EndedJobState, JobCause, JobState } from './states.js';
import type { Encoded, Store } from './store.js';
import { decode, inList } from './store.js';

/** Another session's open job that may write where this one does. */
export interface Overlap {
  job: string;
  session: string;
  agent: string | null;
  state: JobState;
  scope: string[];
  title: string;
}

/** One offer of a job, and what came of it. */
export interface Offer {
  session: string | null;
  generation: number | null;
  state: JobState;
  cause: JobCause | null;
  result: string | null;
  startedAt: number;
  endedAt: number | null;
}

/** What one conversation tells the next about the work so far. */
export interface Brief {
  /** The session whose conversation it quotes. */
  of: string;
  text: string;
}

/** While a job is open, only the session `target`, in the launch `generation`, can answer it. */
interface JobRow {
  seq: number;
  id: string;
  key: string | null;
  text: string;
  target: string | null;
  issuer: string | null;
  state: JobState;
  cause: JobCause | null;
  generation: number | null;
  /** Where it may write: nowhere if empty, and in its session's folder if `null`. */
  paths: string[] | null;
  sharedCheckout: Overlap[];
  /** `session` wrote the note. Older notes do not say. */
  notes: { at: number; text: string; session?: string }[];
  /** Set while the agent's last turn has ended without a report. */
  lastWords: string | null;
  /** Set while an attempt that began with a hand-over is open, and if it was interrupted before its agent had it. */
  brief: Brief | null;
  createdAt: number;
  /** `null` while it is open, and if it ended before mam recorded such times. */
  endedAt: number | null;
  /** The jobs that must be done before this one is delivered. */
  after: string[];
  /** Some of those are not done yet, so its session has not been told of it. */
  isWaiting: 0 | 1;
  /** The loop that has issued it, and for which step. */
  loop: string | null;
  step: JobStep | null;
  isOpen: 0 | 1;
}

/** A job with what its attempts say. */
export interface Job extends JobRow {
  /** These are of its latest attempt. */
  result: string | null;
  verdict: Verdict | null;
  offeredAt: number;
  round: number | null;
  seat: Seat | null;
  earlierAttempts: Offer[];
}

/** Each part that is given narrows the selection. Times are compared with a job's end, or else with its creation. */
export interface JobSelection {
  states?: readonly JobState[];
  /** A session that it is for, was for in an earlier attempt, or came from. */
  session?: string;
  before?: number;
  since?: number;
  /** Of the ended jobs, only this many: those that ended last. */
  lastEnded?: number;
}

export function latestAttemptOf({ target, generation, state, cause, result, offeredAt, endedAt }: Job): Offer {
  return { session: target, generation, state, cause, result, startedAt: offeredAt, endedAt };
}

const select = `
  SELECT jobs.*, (
    SELECT json_group_array(json_object('session', session, 'generation', generation, 'outcome', outcome, 'report', report,
      'startedAt', startedAt, 'endedAt', endedAt, 'round', round, 'seat', seat) ORDER BY attempts.seq)
    FROM attempts WHERE job = id) AS attempts,
  (SELECT json_group_array(awaited ORDER BY rowid) FROM dependencies WHERE job = id) AS after
FROM jobs`;

type EncodedJob = Encoded<JobRow, 'brief' | 'paths' | 'sharedCheckout' | 'notes' | 'after'> & { attempts: string };

/** How a job ends whose attempt has this outcome. */
export function endingOf(outcome: AttemptOutcome): { state: EndedJobState; cause: JobCause | null } {
  if (isResult(outcome)) return { state: 'done', cause: null };
  if (outcome === 'failed' || outcome === 'declined' || outcome === 'cancelled') return { state: outcome, cause: null };
  return { state: outcome === 'question' ? 'failed' : 'interrupted', cause: outcome as JobCause };
}

const offerOf = ({ session, generation, outcome, report, startedAt, endedAt }: StepAttempt): Offer => ({
  ...{ session, generation, ...endingOf(outcome as AttemptOutcome) },
  ...{ result: report, startedAt, endedAt },
});

/** The one reader of a job's JSON columns. */
function decodeJob({ attempts, ...row }: EncodedJob): Job {
  const earlier = decode<StepAttempt[]>(attempts) ?? [];
  const { report = null, outcome, startedAt = row.createdAt, round = null, seat = null } = earlier.pop() ?? {};
  return {
    ...row,
    ...{ result: report, offeredAt: startedAt, round, seat },
    verdict: outcome === 'pass' || outcome === 'fail' ? outcome : null,
    paths: decode(row.paths),
    brief: decode(row.brief),
    sharedCheckout: decode(row.sharedCheckout) ?? [],
    notes: decode(row.notes) ?? [],
    earlierAttempts: earlier.map(offerOf),
    after: decode(row.after) ?? [],
  };
}

const age = 'coalesce(endedAt, createdAt)';

/** An ended job stays for as long as an open job needs its result, or its loop is unfinished. */
const isPrunable = `NOT isOpen AND ${age} <= ?
  AND NOT EXISTS (SELECT 1 FROM loops WHERE loops.id = loop AND state IN ('queued', 'running', 'needs-person'))
  AND NOT EXISTS (SELECT 1 FROM dependencies JOIN jobs AS other ON other.id = job WHERE awaited = jobs.id AND other.isOpen)`;

type Condition = [sql: string, ...params: (string | number | readonly string[])[]];

function conditionOf({ states, session, before, since }: JobSelection): Condition {
  const parts: Condition[] = [['TRUE']];
  if (states) parts.push([`state ${inList}`, states]);
  if (session !== undefined)
    parts.push(['(? IN (target, issuer) OR id IN (SELECT job FROM attempts WHERE session = ?))', session, session]);
  if (before !== undefined) parts.push([`${age} <= ?`, before]);
  if (since !== undefined) parts.push([`${age} >= ?`, since]);
  return [parts.map(([sql]) => sql).join(' AND '), ...parts.flatMap(([, ...params]) => params)];
}

export class JobTable {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  add({
    after = [],
    ...job
  }: Pick<Job, 'key' | 'text' | 'issuer' | 'paths'> & Partial<Pick<Job, 'after' | 'loop' | 'step'>>): Job {
    // Ids are short, and among tens of thousands two would otherwise meet.
    let id: string;
    do id = `j-${randomHex(4)}`;
    while (this.find(id));
    this.#store.insert('jobs', { ...job, id, state: 'queued', createdAt: this.#store.clock.now() });
    for (const awaited of new Set(after)) this.#store.insert('dependencies', { job: id, awaited });
    return this.get(id);
  }

  /** Oldest first, and read one at a time. */
  select(selection: JobSelection = {}): Generator<Job> {
    const [sql, ...params] = conditionOf(selection);
    const { lastEnded } = selection;
    if (lastEnded === undefined) return this.#each(sql, ...params);
    const open = `SELECT seq FROM jobs WHERE isOpen AND ${sql}`;
    const ended = `SELECT seq FROM jobs WHERE NOT isOpen AND ${sql} ORDER BY ${age} DESC, seq DESC LIMIT ?`;
    return this.#each(`seq IN (${open} UNION ALL SELECT seq FROM (${ended}))`, ...params, ...params, lastEnded);
  }

  /** The open jobs of every session but this one. */
  openForOthers(name: string | null): Generator<Job> {
    return this.#each('isOpen AND target IS NOT NULL AND target IS NOT ?', name);
  }

  openFor(name: string): Job[] {
    return [...this.#each('isOpen AND target = ?', name)];
  }

  ofLoop(id: string): Job[] {
    return [...this.#each('loop = ?', id)];
  }

  /** The jobs that still wait, among others for this one. */
  waitingFor(id: string): Job[] {
    return [...this.#each('id IN (SELECT job FROM dependencies WHERE awaited = ?) AND +isWaiting', id)];
  }

  /** A job of this session that waits for one which has ended undone, or has been deleted. */
  stuckFor(name: string): Job | undefined {
    const sql = `isWaiting AND target = ? AND EXISTS (
      SELECT 1 FROM dependencies LEFT JOIN jobs AS other ON other.id = awaited
      WHERE job = jobs.id AND (other.id IS NULL OR (NOT other.isOpen AND other.state <> 'done')))`;
    return this.#one(sql, name);
  }

  hasOpenFrom(issuer: string): boolean {
    return Boolean(
      this.#store.get('SELECT 1 FROM jobs WHERE isOpen AND issuer = ? AND target IS NOT issuer LIMIT 1', issuer),
    );
  }

  openWithKey(key: string): Job | undefined {
    return this.#one('isOpen AND key = ?', key);
  }

  /** For each session with an open job, the id of the one that it works on, or else of its oldest. */
  currentBySession(): Map<string, string> {
    const sql = `SELECT target, id, min(iif(state = 'queued', seq, 0)) FROM jobs WHERE isOpen AND target IS NOT NULL GROUP BY target`;
    return new Map(this.#store.all<{ target: string; id: string }>(sql).map(({ target, id }) => [target, id]));
  }

  interruptedIn({ name, generation }: Incarnation): Job[] {
    return [...this.#each(`state = 'interrupted' AND target = ? AND generation = ?`, name, generation)];
  }

  /** The job that a session is working on. */
  inHandOf(name: string): Job | undefined {
    return this.#one(`state IN ('delivered', 'accepted') AND target = ?`, name);
  }

  find(id: string): Job | undefined {
    return this.#one('id = ?', id);
  }

  get(id: string): Job {
    const job = this.find(id);
    if (job) return job;
    throw new MamError(
      'job-not-found',
      `There is no job ${id} in ${this.#store.workspace}.`,
      'See the ids with `mam job list`.',
    );
  }

  update(id: string, changes: Partial<Omit<JobRow, 'seq' | 'id' | 'isOpen' | 'after'>>): Job {
    this.#store.update('jobs', changes, 'id = ?', id);
    return this.get(id);
  }

  countEnded(before: number): number {
    return (
      this.#store.get<{ count: number }>(`SELECT count(*) AS count FROM jobs WHERE ${isPrunable}`, before)?.count ?? 0
    );
  }

  /** Deletes up to `limit` ended jobs with the settled envelopes that quote them, and gives their number. */
  deleteEnded(before: number, limit: number): number {
    const sql = `DELETE FROM jobs WHERE seq IN (SELECT seq FROM jobs WHERE ${isPrunable} LIMIT ?) RETURNING id`;
    const ids = this.#store.all<{ id: string }>(sql, before, limit).map(({ id }) => id);
    this.#store.run(
      `DELETE FROM envelopes INDEXED BY envelopes_of_job WHERE job ${inList} AND job IS NOT NULL AND isSettled`,
      ids,
    );
    return ids.length;
  }

  /** Deletes the jobs that a session was given or has issued, and gives those that others still work on. */
  erase(name: string): Job[] {
    this.#store.run('DELETE FROM jobs WHERE target = ? OR (issuer = ? AND NOT isOpen)', name, name);
    // Other jobs hold its titles in their disclosures, and its notes and results if it made an earlier attempt.
    const mentionsIt = 'instr(sharedCheckout, ?) OR id IN (SELECT job FROM attempts WHERE session = ?)';
    for (const { id, sharedCheckout, notes } of this.#each(mentionsIt, JSON.stringify(name), name)) {
      const isOfAnother = ({ session }: { session?: string }) => session !== name;
      this.update(id, { sharedCheckout: sharedCheckout.filter(isOfAnother), notes: notes.filter(isOfAnother) });
    }
    this.#store.update('attempts', { report: null }, 'session = ? AND loop IS NULL', name);
    const remaining = [...this.#each('isOpen AND issuer = ?', name)];
    this.disown(name);
    this.eraseQuotes(name);
    return remaining;
  }

  /** Erases what jobs quote from a session's conversation. Only an interrupted job keeps last words past its end. */
  eraseQuotes(name: string): void {
    this.#store.update('jobs', { brief: null }, `brief ->> 'of' = ?`, name);
    this.#store.update('jobs', { lastWords: null }, `state = 'interrupted' AND target = ?`, name);
  }

  /** For a session that goes. A later one of that name did not ask for the results of its jobs. */
  disown(name: string): void {
    this.#store.update('jobs', { issuer: null }, 'issuer = ?', name);
  }

  #one(condition: string, param: string | number): Job | undefined {
    const row = this.#store.get<EncodedJob>(`${select} WHERE ${condition}`, param);
    return row && decodeJob(row);
  }

  /** Only the rows' numbers are read at once, so memory stays flat and no read stays open while the caller works. */
  *#each(condition: string, ...params: (Condition[number] | null)[]): Generator<Job> {
    const rows = this.#store.all<{ seq: number }>(`SELECT seq FROM jobs WHERE ${condition}`, ...params);
    for (const seq of rows.map((row) => row.seq).sort((a, b) => a - b)) {
      const job = this.#one('seq = ?', seq);
      if (job) yield job;
    }
  }
}
