import type { Store } from './store.js';

/** A command of `session` that is waiting for another session, perhaps to end a job. */
export interface Wait {
  id: string;
  session: string;
  job: string | null;
  /** `null` for a job that no session has. */
  target: string | null;
}

export class WaitTable {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  add(wait: Wait): void {
    this.#store.insert('waits', { ...wait });
  }

  of(name: string): Wait[] {
    return this.#store.all('SELECT * FROM waits WHERE session = ?', name);
  }

  remove(id: string): void {
    this.#store.run('DELETE FROM waits WHERE id = ?', id);
  }
}
