import { randomBytes } from 'node:crypto';
import { MamError } from '../base/errors.js';
import type { Incarnation } from './sessions.js';
import type { Store } from './store.js';

export type JobState =
  'queued' | 'delivered' | 'accepted' | 'done' | 'failed' | 'declined' | 'cancelled' | 'interrupted';

/** Another session's open job that may write where this one does. */
export interface Overlap {
  job: string;
  session: string;
  agent: string | null;
  state: JobState;
  scope: string[];
  title: string;
}

/** `target` and `generation` are the job's binding, which is active while the job is open. */
export interface Job {
  seq: number;
  id: string;
  key: string | null;
  text: string;
  target: string | null;
  issuer: string | null;
  state: JobState;
  generation: number | null;
  /** Where it may write: nowhere if empty, and in its session's folder if `null`. */
  paths: string[] | null;
  sharedCheckout: Overlap[];
  notes: { at: number; text: string }[];
  /** Set while the agent's last turn has ended without a report. */
  lastWords: string | null;
  result: string | null;
  createdAt: number;
  isOpen: 0 | 1;
}

export class JobTable {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  add(job: Pick<Job, 'key' | 'text' | 'issuer' | 'paths'>): Job {
    const id = `j-${randomBytes(4).toString('hex')}`;
    this.#store.insert('jobs', { ...job, id, state: 'queued', createdAt: this.#store.clock.now() });
    return this.get(id);
  }

  all(): Job[] {
    return this.#where('TRUE');
  }

  open(): Job[] {
    return this.#where('isOpen');
  }

  openFor(name: string): Job[] {
    return this.#where('isOpen AND target = ?', name);
  }

  interruptedIn({ name, generation }: Incarnation): Job[] {
    return this.#where(`state = 'interrupted' AND target = ? AND generation = ?`, name, generation);
  }

  /** The job that a session is working on. */
  heldBy(name: string): Job | undefined {
    return this.openFor(name).find(({ state }) => state !== 'queued');
  }

  find(id: string): Job | undefined {
    return this.#where('id = ?', id)[0];
  }

  get(id: string): Job {
    const job = this.find(id);
    if (job) return job;
    throw new MamError('job-not-found', `There is no job ${id}.`, 'See the ids with `mam job list`.');
  }

  update(id: string, changes: Partial<Omit<Job, 'seq' | 'id' | 'isOpen'>>): Job {
    this.#store.update('jobs', changes, 'id = ?', id);
    if ('state' in changes) this.#store.changed = true;
    return this.get(id);
  }

  /** Deletes the jobs that a session was given or has issued, and gives those that others still work on. */
  erase(name: string): Job[] {
    this.#store.run('DELETE FROM jobs WHERE target = ? OR (issuer = ? AND NOT isOpen)', name, name);
    // Other jobs hold its titles in their disclosures.
    for (const { id, sharedCheckout } of this.#where(`sharedCheckout <> '[]'`)) {
      this.update(id, { sharedCheckout: sharedCheckout.filter(({ session }) => session !== name) });
    }
    const remaining = this.#where('issuer = ?', name);
    this.disown(name);
    return remaining;
  }

  /** For a session that goes. A later one of that name did not ask for the results of its jobs. */
  disown(name: string): void {
    this.#store.update('jobs', { issuer: null }, 'issuer = ?', name);
  }

  #where(condition: string, ...params: (string | number)[]): Job[] {
    return this.#store
      .all<Record<string, unknown>>(`SELECT * FROM jobs WHERE ${condition} ORDER BY seq`, ...params)
      .map((row) => {
        for (const column of ['paths', 'sharedCheckout', 'notes']) row[column] = JSON.parse(String(row[column]));
        return row as unknown as Job;
      });
  }
}
