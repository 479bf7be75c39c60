import type { Evidence } from '../adapter/contract.js';
import { MamError } from '../platform/errors.js';
import type { Session } from './session-row.js';
import type { Store } from './store.js';
import { inList } from './store.js';

/** `unproven` may turn out to be `born`. Until then purge treats it as borrowed. */
export type Origin = 'born' | 'unproven' | 'borrowed';

export interface Conversation {
  id: string;
  session: string;
  evidence: Evidence;
  origin: Origin;
}

type Owner = Pick<Session, 'name' | 'agent'>;

/** Callers write here inside a transaction that has checked the session's generation. */
export class ConversationTable {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  find(agent: string, id: string): Conversation | undefined {
    return this.#store.get('SELECT * FROM conversations WHERE agent = ? AND id = ?', agent, id);
  }

  of(name: string): Conversation[] {
    return this.#store.all('SELECT * FROM conversations WHERE session = ? ORDER BY rowid', name);
  }

  refuseIfTaken({ name, agent }: Owner, id: string): void {
    const owner = this.find(agent, id)?.session;
    if (owner === undefined || owner === name) return;
    throw new MamError(
      'conversation-taken',
      `The conversation ${id} belongs to the session ${owner}.`,
      `Carry on there with \`mam resume ${owner}\`. If ${owner} has a shared home, \`mam forget ${owner}\` releases the conversation and deletes nothing.`,
    );
  }

  /** Records an earlier conversation, or leaves a known one as it is. */
  add(owner: Owner, { id, evidence, origin }: Omit<Conversation, 'session'>, at = this.#store.clock.now()): void {
    this.refuseIfTaken(owner, id);
    const known = this.find(owner.agent, id);
    if (!known) {
      const row = { agent: owner.agent, id, session: owner.name, evidence, origin, isCurrent: false, recordedAt: at };
      this.#store.insert('conversations', row);
    } else if (known.origin === 'unproven' && origin === 'born') this.#update(owner, id, { origin });
  }

  makeCurrent(owner: Owner, conversation: Omit<Conversation, 'session'>, at = this.#store.clock.now()): void {
    this.add(owner, conversation, at);
    this.clearCurrent(owner);
    this.#update(owner, conversation.id, { isCurrent: true, evidence: conversation.evidence, recordedAt: at });
  }

  clearCurrent({ name }: Owner): void {
    this.#store.update('conversations', { isCurrent: false }, 'session = ?', name);
  }

  /** From here on, a conversation that cannot be found has been lost. */
  markStored(owner: Owner, id: string): void {
    this.#update(owner, id, { wasStored: true });
  }

  markSharedAsBorrowed(): void {
    const inSharedHome = `session IN (SELECT name FROM sessions WHERE settings ->> 'sharedHome')`;
    this.#store.update('conversations', { origin: 'borrowed' }, inSharedHome);
  }

  release({ name }: Owner, ids: string[]): void {
    this.#store.run(`DELETE FROM conversations WHERE session = ? AND id ${inList}`, name, ids);
  }

  #update({ name }: Owner, id: string, changes: Record<string, string | number | boolean>): void {
    this.#store.update('conversations', changes, 'session = ? AND id = ?', name, id);
  }
}
