import { MamError } from '../platform/errors.js';
import { didYouMean } from '../platform/suggestion.js';
import type { EventFields } from './events.js';
import { EventTable } from './events.js';
import type { EncodedSession, Incarnation, Session } from './session-row.js';
import { decodeSession } from './session-row.js';
import { toStoredForm } from './settings/stored-form.js';
import type { Store } from './store.js';

type Columns = Omit<Session, 'conversation' | 'earlier'>;
export type SessionChanges = Partial<Omit<Columns, 'name'>>;
export type NewSession = Pick<
  Columns,
  'name' | 'uuid' | 'agent' | 'settings' | 'status' | 'createdBy' | 'realHome' | 'intent'
> &
  Partial<Pick<Columns, 'homeEnv' | 'worker'>>;

const select = `
  SELECT sessions.*,
    (SELECT json_object('id', id, 'evidence', evidence, 'wasStored', wasStored, 'recordedAt', recordedAt)
     FROM conversations WHERE session = name AND isCurrent) AS conversation,
    (SELECT json_group_array(id ORDER BY recordedAt, rowid) FROM conversations WHERE session = name AND NOT isCurrent) AS earlier
  FROM sessions`;

export class SessionTable {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  all(): Session[] {
    return this.#where('TRUE');
  }

  /** A night leaves hundreds of stopped workers. */
  withoutStoppedWorkers(): Session[] {
    return this.#where(`worker IS NULL OR status = 'running'`);
  }

  /** Those that may have a pane or unfinished work. */
  active(): Session[] {
    return this.#where(`status = 'running' OR intent IS NOT NULL`);
  }

  ofLoop(id: string): Session[] {
    return this.#where(`worker IS NOT NULL AND worker ->> 'loop' = ?`, id);
  }

  /** The running sessions that wait for a usage limit or a login, and so may have to be asked to carry on. */
  namesInOutage(): string[] {
    const sql = `SELECT name FROM sessions INDEXED BY active_sessions
      WHERE (status = 'running' OR intent IS NOT NULL) AND status = 'running' AND failure ->> 'kind' <> 'error'`;
    return this.#store.all<Incarnation>(sql).map(({ name }) => name);
  }

  find(name: string): Session | undefined {
    return this.#where('name = ?', name)[0];
  }

  get(name: string): Session {
    const session = this.find(name);
    if (session) return session;
    const suggestion = didYouMean(
      name,
      this.all().map((other) => other.name),
    );
    throw new MamError(
      'session-not-found',
      `There is no session named "${name}" in ${this.#store.workspace}.`,
      `${suggestion}See the names with \`mam list\`.`,
    );
  }

  lastGeneration(name: string): number {
    return this.#store.get<Incarnation>('SELECT * FROM generations WHERE name = ?', name)?.generation ?? 0;
  }

  /** Gives the next generation of a name. The caller stores it on the row in the same transaction. */
  nextGeneration(name: string): number {
    const sql = `INSERT INTO generations VALUES (?, 1) ON CONFLICT DO UPDATE SET generation = generation + 1 RETURNING *`;
    return (this.#store.get<Incarnation>(sql, name) as Incarnation).generation;
  }

  add(session: NewSession): Session {
    return this.#store.transaction(() => {
      this.#store.insert('sessions', {
        ...session,
        settings: toStoredForm(session.settings),
        generation: this.nextGeneration(session.name),
        createdAt: this.#store.clock.now(),
      });
      return this.get(session.name);
    });
  }

  /**
   * Runs `work` in a transaction only while `who` is the current generation of a session that is not stopped.
   * Every write for a running session passes here, so a process of an earlier launch can change nothing.
   */
  fenced<T>(who: Incarnation, work: (session: Session) => T): T {
    return this.#store.transaction(() => {
      const session = this.#current(who);
      if (session.status !== 'stopped') return work(session);
      throw new MamError('not-running', `The session ${who.name} is stopped.`, `Run \`mam resume ${who.name}\`.`);
    });
  }

  /** A lifecycle change, which may also be made to a stopped session. */
  update(who: Incarnation, changes: SessionChanges): Session {
    return this.#store.transaction(() => {
      this.#current(who);
      const settings = changes.settings && { settings: toStoredForm(changes.settings) };
      this.#store.update('sessions', { ...changes, ...settings }, 'name = ?', who.name);
      return this.get(who.name);
    });
  }

  remove(who: Incarnation, how: EventFields['session-removed']['how']): void {
    this.#store.transaction(() => {
      this.#store.run('DELETE FROM sessions WHERE name = ?', this.#current(who).name);
      new EventTable(this.#store).logRemoval(who.name, how);
    });
  }

  #current({ name, generation }: Incarnation): Session {
    const session = this.find(name);
    if (session?.generation === generation) return session;
    throw new MamError(
      'stale-generation',
      `Generation ${generation} of ${name} is not current: ${session ? `it is now ${session.generation}` : 'the session is gone'}.`,
      'This process no longer speaks for the session. Nothing was changed; do not carry on with its work.',
    );
  }

  #where(condition: string, ...params: string[]): Session[] {
    return this.#store.all<EncodedSession>(`${select} WHERE ${condition} ORDER BY name`, ...params).map(decodeSession);
  }
}
