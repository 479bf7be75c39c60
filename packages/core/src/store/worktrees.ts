import type { Encoded } from './store.js';
import { decode, type Store } from './store.js';
/** A branch that a session works on, or has worked on, in a worktree. git knows where that is. */
export interface WorktreeRecord {
  branch: string;
  /** The branch that it is compared with and merged into. `null` if none was checked out when it was made. */
  base: string | null;
  /** What mam has made, and may therefore remove. */
  made: 'nothing' | 'the worktree' | 'both';
  /** It is `preparing` from before git is asked for it until a session has it, and `removing` once a purge is to take it. */
  state: 'preparing' | 'in-use' | 'removing';
  /** The set-up commands that have succeeded in it. */
  setups: string[];
}

export class WorktreeTable {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  all(): WorktreeRecord[] {
    return this.#store
      .all<Encoded<WorktreeRecord, 'setups'>>('SELECT * FROM worktrees ORDER BY branch')
      .map((row) => ({ ...row, setups: decode(row.setups) ?? [] }));
  }

  find(branch: string): WorktreeRecord | undefined {
    return this.all().find((record) => record.branch === branch);
  }

  save(record: WorktreeRecord): WorktreeRecord {
    this.#store.transaction(() => {
      this.remove(record.branch);
      this.#store.insert('worktrees', { ...record });
    });
    return record;
  }

  remove(branch: string): void {
    this.#store.run('DELETE FROM worktrees WHERE branch = ?', branch);
  }
}
