import type { Encoded } from './store.js';
import { decode, type Store } from './store.js';

/**
 * What lies in a checkout and is nobody's work, such as the output of a setup. For a tracked file it has the id of the
 * content that was made. For any other path it has `null`, and a folder's ends with a slash.
 */
export type Made = Record<string, string | null>;

/** A branch that a session works on, or has worked on, in a worktree. git knows where that is. */
export interface WorktreeRecord {
  branch: string;
  /** The branch that it is compared with and merged into. `null` if none was checked out when it was made. */
  base: string | null;
  /** What mam has made, and may therefore remove. */
  made: 'nothing' | 'the worktree' | 'both';
  /** It is `preparing` from before git is asked for it until a session has it, and `removing` once a purge is to take it. */
  state: 'preparing' | 'in-use' | 'removing';
  /** The setup commands that have succeeded in it. */
  setups: string[];
  madeBySetup: Made;
  /** The latest loop that has built in it, until that has landed. `since` is by the clock that dates files. */
  unlanded: { loop: string; since: number } | null;
  /** The purged session whose worktree this was. */
  keptFor: string | null;
}

export const newWorktree = (branch: string, base: string | null, made: WorktreeRecord['made']): WorktreeRecord => ({
  ...{ branch, base, made, state: 'preparing', setups: [] },
  ...{ madeBySetup: {}, unlanded: null, keptFor: null },
});

export class WorktreeTable {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  all(): WorktreeRecord[] {
    return this.#where('TRUE');
  }

  #where(condition: string, ...params: string[]): WorktreeRecord[] {
    return this.#store
      .all<Encoded<WorktreeRecord, 'setups' | 'madeBySetup' | 'unlanded'>>(
        `SELECT * FROM worktrees WHERE ${condition} ORDER BY branch`,
        ...params,
      )
      .map((row) => ({
        ...row,
        setups: decode(row.setups) ?? [],
        madeBySetup: decode(row.madeBySetup) ?? {},
        unlanded: decode(row.unlanded),
      }));
  }

  find(branch: string): WorktreeRecord | undefined {
    return this.#where('branch = ?', branch)[0];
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
