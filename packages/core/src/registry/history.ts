import type { Incarnation } from './sessions.js';
import type { Store } from './store.js';

export interface HistoryEntry {
  at: number;
  generation: number;
  kind: 'launched' | 'conversation' | 'conflict' | 'refused' | 'stopped' | 'died' | 'settings' | 'reset';
  detail: string;
}

const keptPerSession = 200;

export class HistoryTable {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  /** Does nothing for a session that is gone. */
  add({ name, generation }: Incarnation, kind: HistoryEntry['kind'], detail: string): void {
    this.#store.run(
      'INSERT INTO history (session, at, generation, kind, detail) SELECT name, ?, ?, ?, ? FROM sessions WHERE name = ?',
      ...[this.#store.clock.now(), generation, kind, detail, name],
    );
    this.#store.run(
      `DELETE FROM history WHERE seq IN (SELECT seq FROM history WHERE session = ? ORDER BY seq DESC LIMIT -1 OFFSET ?)`,
      ...[name, keptPerSession],
    );
  }

  of(name: string): HistoryEntry[] {
    return this.#store.all('SELECT at, generation, kind, detail FROM history WHERE session = ? ORDER BY seq', name);
  }
}
