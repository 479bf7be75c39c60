import { MamError } from '../platform/errors.js';
import { randomHex } from '../platform/hashes.js';
import type { Incarnation } from './session-row.js';
import type { EnvelopeState } from './states.js';
import type { Store } from './store.js';
import { inList } from './store.js';

export interface Envelope {
  seq: number;
  /** Also the nonce by which the agent's record proves receipt. */
  id: string;
  session: string;
  generation: number;
  kind: 'onboarding' | 'message' | 'job' | 'reply' | 'notice';
  /** `null` for the operator, or for mam itself. */
  sender: string | null;
  job: string | null;
  text: string;
  /** The unconfirmed envelope that this one tells its session of. */
  about: string | null;
  /** The session whose brief it carries. */
  briefOf: string | null;
  /** Its turn has nothing to do with the session's job. */
  isAside: 0 | 1;
  state: EnvelopeState;
  reason: string | null;
  /** The agent has reacted to its Enter, so it is never submitted again. */
  wasTaken: 0 | 1;
  /** It was cancelled because the agent would not take it. */
  hasFailed: 0 | 1;
  /** It was pasted, but its text has not shown in the input box. */
  isUnseen: 0 | 1;
  conversation: string | null;
  cursor: number;
  typedAt: number;
  reply: string | null;
  replyError: string | null;
  /** Nothing more will happen to it: its turn is over, or it will not have one. */
  isSettled: 0 | 1;
  createdAt: number;
}

export type NewEnvelope = Pick<Envelope, 'kind' | 'text'> &
  Partial<Pick<Envelope, 'sender' | 'job' | 'about' | 'briefOf' | 'isAside'>>;

// Left to itself, SQLite may choose the index that also holds a month of settled envelopes.
const unsettledOf = 'envelopes INDEXED BY unsettled_envelopes WHERE session = ? AND NOT isSettled';

/** What one session asks of another. Results and notices only follow from that. */
const isFromSession = `(sender IS NOT NULL AND kind IN ('message', 'job'))`;

export class EnvelopeTable {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  add({ name, generation }: Incarnation, envelope: NewEnvelope, id = `m-${randomHex(5)}`): Envelope {
    this.#store.insert('envelopes', {
      ...envelope,
      id,
      session: name,
      generation,
      state: 'pending',
      createdAt: this.#store.clock.now(),
    });
    return this.get(id);
  }

  find(id: string): Envelope | undefined {
    return this.#store.get('SELECT * FROM envelopes WHERE id = ?', id);
  }

  get(id: string): Envelope {
    const envelope = this.find(id);
    if (envelope) return envelope;
    throw new MamError('message-not-found', `There is no message ${id}.`, 'See the ids with `mam queue NAME`.');
  }

  /** Those that wait or are in flight, oldest first. A queue can be long, so a look at a pane does not call this. */
  unsettled(name: string): Envelope[] {
    return this.#store.all(`SELECT * FROM ${unsettledOf} ORDER BY seq`, name);
  }

  /** Those that have been claimed for typing, and whose turn is not over. */
  inFlight(name: string): Envelope[] {
    return this.#store.all(
      `SELECT * FROM ${unsettledOf} AND state IN ('typing', 'delivered', 'unconfirmed') ORDER BY seq`,
      name,
    );
  }

  /** The one to type next: onboarding first, then as they came. It passes over what it is told to. */
  next(
    name: string,
    skip: { jobs?: boolean; resultsOf?: string[]; fromSessions?: boolean } = {},
  ): Envelope | undefined {
    return this.#store.get(
      `SELECT * FROM ${unsettledOf} AND state = 'pending' AND NOT (kind = 'job' AND ?) AND NOT (kind = 'reply' AND job ${inList})
        AND NOT (? AND ${isFromSession})
       ORDER BY kind <> 'onboarding', seq LIMIT 1`,
      name,
      skip.jobs ?? false,
      skip.resultsOf ?? [],
      skip.fromSessions ?? false,
    );
  }

  /** A brief that waits. It goes before what was queued for the conversation that it tells of. */
  nextBrief(name: string): Envelope | undefined {
    return this.#store.get(
      `SELECT * FROM envelopes INDEXED BY waiting_briefs WHERE session = ? AND briefOf = session AND state = 'pending'`,
      name,
    );
  }

  /** How many messages and jobs of one sender have been typed into a session after a time. */
  countTyped(name: string, sender: string, after: number): number {
    const sql = `SELECT count(*) AS count FROM envelopes INDEXED BY envelopes_by_typing
      WHERE session = ? AND typedAt > ? AND sender = ? AND ${isFromSession}`;
    return this.#store.get<{ count: number }>(sql, name, after, sender)?.count ?? 0;
  }

  /** The sender of the first message or job from another session that waits. */
  firstWaitingSender(name: string): string | undefined {
    const sql = `SELECT sender FROM ${unsettledOf} AND state = 'pending' AND ${isFromSession} LIMIT 1`;
    return this.#store.get<{ sender: string }>(sql, name)?.sender;
  }

  lastTyped(name: string): Envelope | undefined {
    return this.#store.get(
      'SELECT * FROM envelopes WHERE session = ? AND typedAt > 0 ORDER BY typedAt DESC LIMIT 1',
      name,
    );
  }

  hasPending(name: string): boolean {
    return Boolean(this.#store.get(`SELECT 1 FROM ${unsettledOf} AND state = 'pending' LIMIT 1`, name));
  }

  /** The envelopes of one kind that wait to tell a session of a job. */
  pendingFor(name: string | null, kind: Envelope['kind'], job: string): Envelope[] {
    const sql = `SELECT * FROM envelopes INDEXED BY envelopes_of_job WHERE job = ? AND session = ? AND kind = ? AND state = 'pending'`;
    return this.#store.all(sql, job, name, kind);
  }

  /** The envelope with which a session last got a job. */
  lastOffer(name: string, job: string): Envelope | undefined {
    const sql = `SELECT * FROM envelopes INDEXED BY envelopes_of_job WHERE job = ? AND session = ? AND kind = 'job' ORDER BY seq DESC LIMIT 1`;
    return this.#store.get(sql, job, name);
  }

  /** The envelope that was claimed last, if it is unconfirmed: its text may still be in the input box. */
  lastIfUnconfirmed(name: string): Envelope | undefined {
    const last = this.#store.get<Envelope>(
      `SELECT * FROM envelopes WHERE session = ? AND state = 'unconfirmed' ORDER BY typedAt DESC LIMIT 1`,
      name,
    );
    const sql = `SELECT 1 FROM envelopes WHERE seq > ? AND session = ? AND typedAt > ? AND state <> 'pending' LIMIT 1`;
    return last && !this.#store.get(sql, last.seq, name, last.typedAt) ? last : undefined;
  }

  /** The envelopes that tell of one that may not have arrived. */
  about({ id, session, seq }: Envelope): Envelope[] {
    return this.#store.all('SELECT * FROM envelopes WHERE seq > ? AND session = ? AND about = ?', seq, session, id);
  }

  of(name: string, states?: EnvelopeState[]): Envelope[] {
    const sql = `SELECT * FROM envelopes WHERE session = ? AND ${states ? `state ${inList}` : '? IS NULL'} ORDER BY seq`;
    return this.#store.all(sql, name, states);
  }

  /** The number of pending envelopes of each session that has any unsettled. */
  counts(): Map<string, number> {
    const rows = this.#store.all<{ session: string; pending: number }>(
      `SELECT session, sum(state = 'pending') AS pending FROM envelopes WHERE NOT isSettled GROUP BY session`,
    );
    return new Map(rows.map(({ session, pending }) => [session, pending]));
  }

  update(id: string, changes: Partial<Omit<Envelope, 'seq' | 'id'>>): Envelope {
    this.#store.update('envelopes', changes, 'id = ?', id);
    return this.get(id);
  }

  /** Deletes what a session received and sent, and gives what it sent that still waits for another. */
  erase(name: string, { keepUnreadReplies = false } = {}): Envelope[] {
    this.#store.run(
      `DELETE FROM envelopes WHERE (session = ? AND NOT (? AND kind = 'reply' AND state = 'pending'))
       OR (? IN (sender, briefOf) AND state NOT IN ('pending', 'typing'))`,
      name,
      keepUnreadReplies,
      name,
    );
    return this.#store.all(`SELECT * FROM envelopes WHERE sender = ? OR (briefOf = ? AND kind = 'notice')`, name, name);
  }

  prune(before: number): void {
    this.#store.run(`DELETE FROM envelopes WHERE isSettled AND createdAt < ?`, before);
  }
}
