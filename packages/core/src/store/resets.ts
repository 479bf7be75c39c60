import { MamError } from '../platform/errors.js';
import type { ProcessIdentity } from '../platform/processes/process-table.js';
import { fromStoredForm, toStoredForm } from './settings/stored-form.js';
import type { Settings } from './settings/table.js';
import type { Store } from './store.js';
import { decode } from './store.js';

/** One session's part in a reset. It has been reset once its row no longer has `uuid`. */
export interface ResetTarget {
  name: string;
  agent: string;
  settings: Settings;
  uuid: string;
  wasRunning: boolean;
  before: string | null;
  /** The command named it, rather than taking all sessions. */
  wasNamed: boolean;
  /** It was reset or skipped by a run that others kept from finishing, and admits work again. */
  isReleased: boolean;
}

export interface Hold {
  id: string;
  reason: string;
  process: ProcessIdentity | null;
}

const encodeTarget = (target: ResetTarget) => ({ ...target, settings: toStoredForm(target.settings) });

function decodeTarget(plan: string): ResetTarget {
  const stored: ReturnType<typeof encodeTarget> = JSON.parse(plan);
  return { ...stored, settings: fromStoredForm(stored.settings) };
}

/** The plan of an unfinished reset, and the holds that keep one from starting. */
export class ResetTable {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  targets(): ResetTarget[] {
    return this.#store
      .all<{ plan: string }>('SELECT plan FROM resetTargets ORDER BY rowid')
      .map(({ plan }) => decodeTarget(plan));
  }

  /** The targets that have yet to be reset or started. */
  unfinished(): string[] {
    const sql = `SELECT name FROM resetTargets JOIN sessions USING (name) WHERE NOT plan ->> 'isReleased' OR plan ->> 'uuid' = uuid`;
    return this.#store.all<{ name: string }>(sql).map(({ name }) => name);
  }

  /** Replaces the plan; an empty one drops it. */
  store(targets: ResetTarget[]): void {
    this.#store.transaction(() => {
      this.#store.run('DELETE FROM resetTargets');
      for (const plan of targets.map(encodeTarget))
        this.#store.run('INSERT INTO resetTargets SELECT name, ? FROM sessions WHERE name = ?', plan, plan.name);
    });
  }

  refuseIfTarget(name: string): void {
    if (!this.#store.get(`SELECT 1 FROM resetTargets WHERE name = ? AND NOT plan ->> 'isReleased'`, name)) return;
    throw new MamError(
      'reset-in-progress',
      `The session ${name} is being reset.`,
      'Wait for it. If it was cut short, finish it with `mam reset --yes` or drop it with `mam reset --abandon`.',
    );
  }

  holds(): Hold[] {
    const rows = this.#store.all<{ id: string; reason: string; process: string | null }>('SELECT * FROM holds');
    return rows.map((row) => ({ ...row, process: decode(row.process) }));
  }

  saveHold({ id, reason, process }: Hold): void {
    this.#store.run('INSERT OR REPLACE INTO holds VALUES (?, ?, ?)', id, reason, process);
  }

  removeHold(id: string): void {
    this.#store.run('DELETE FROM holds WHERE id = ?', id);
  }
}
