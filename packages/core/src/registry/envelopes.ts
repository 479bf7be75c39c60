import { randomBytes } from 'node:crypto';
import { MamError } from '../base/errors.js';
import type { Incarnation } from './sessions.js';
import type { Store } from './store.js';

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
  /** `typing` is the claim. Nothing leads from it back to `pending`, once a key has reached the pane. */
  state: 'pending' | 'typing' | 'delivered' | 'unconfirmed' | 'cancelled';
  reason: string | null;
  conversation: string | null;
  cursor: number;
  typedAt: number;
  reply: string | null;
  replyError: string | null;
  /** Nothing more will happen to it: its turn is over, or it will not have one. */
  isSettled: 0 | 1;
  createdAt: number;
}

export type NewEnvelope = Pick<Envelope, 'kind' | 'text'> & Partial<Pick<Envelope, 'sender' | 'job'>>;

export class EnvelopeTable {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  add({ name, generation }: Incarnation, envelope: NewEnvelope): Envelope {
    const id = `m-${randomBytes(5).toString('hex')}`;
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

  /** In the order of delivery: onboarding first, then as they came. */
  unsettled(name: string): Envelope[] {
    return this.#store.all(
      `SELECT * FROM envelopes WHERE session = ? AND NOT isSettled ORDER BY kind <> 'onboarding', seq`,
      name,
    );
  }

  of(name: string, states?: Envelope['state'][]): Envelope[] {
    const filter = '? OR state IN (SELECT value FROM json_each(?))';
    return this.#store.all(
      `SELECT * FROM envelopes WHERE session = ? AND (${filter}) ORDER BY seq`,
      name,
      !states,
      states ?? [],
    );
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
       OR (sender = ? AND state NOT IN ('pending', 'typing'))`,
      name,
      keepUnreadReplies,
      name,
    );
    return this.#store.all('SELECT * FROM envelopes WHERE sender = ?', name);
  }

  prune(before: number): void {
    this.#store.run(`DELETE FROM envelopes WHERE isSettled AND createdAt < ?`, before);
  }
}
