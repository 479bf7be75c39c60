import type { Activity, Evidence } from '../adapter/contract.js';
import { MamError } from '../base/errors.js';
import { didYouMean } from '../base/suggestion.js';
import type { HostAddress, HostChoice } from '../hosts/host.js';
import type { Place, ProcessIdentity } from '../system/process-table.js';
import type { Store } from './store.js';

/** Everything that `create` took, applied at every launch. */
export interface Settings {
  role: string | null;
  /** Relative to the workspace if it lies inside. */
  cwd: string;
  worktree: string | null;
  sharedHome: boolean;
  trust: boolean;
  allowMam: boolean;
  lead: boolean;
  host: HostChoice;
  args: string[];
}

/** Recorded before the pane starts, and filled in as its facts become known. */
export interface LaunchRecord {
  id: string;
  startedAt: number;
  /** The workspace's path then, which tells a copied checkout from the original. */
  workspace: string;
  script: string;
  /** Whether the agent was started with it. A later `set` does not reach a running agent. */
  allowMam: boolean;
  place: Place;
  address: HostAddress;
  pane: string | null;
  process: ProcessIdentity | null;
  /** The pane's processes when the agent was first ready. */
  pids: number[] | null;
}

/** What a command has begun and not finished. `adopt` is the create that launches an outside chat. */
export type Intent = 'create' | 'adopt' | 'launch' | 'stop' | 'purge';

/** A session as one generation knows it. Every write for a session names one. */
export interface Incarnation {
  name: string;
  generation: number;
}

export interface Session extends Incarnation {
  uuid: string;
  /** Empty for an external session. */
  agent: string;
  settings: Settings;
  status: 'running' | 'stopped' | 'external';
  createdBy: string | null;
  createdAt: number;
  realHome: string;
  isolation: { lever: string; seeded: string[] } | null;
  intent: Intent | null;
  launch: LaunchRecord | null;
  /** A draft is kept only as the fact that there is one. */
  activity: (Omit<Activity, 'draft'> & { hasDraft?: boolean }) | null;
  activitySince: number;
  lookedAt: number;
  noIdReason: string | null;
  conflict: { id: string; session: string } | null;
  /** Why it is not running, if nobody stopped it. */
  ended: string | null;
  /** The instructions that the agent last confirmed having received. */
  briefing: string | null;
  conversation: { id: string; evidence: Evidence; wasStored: 0 | 1; recordedAt: number } | null;
  earlier: string[];
}

type Columns = Omit<Session, 'conversation' | 'earlier'>;
export type SessionChanges = Partial<Omit<Columns, 'name'>>;
export type NewSession = Pick<
  Columns,
  'name' | 'uuid' | 'agent' | 'settings' | 'status' | 'createdBy' | 'realHome' | 'intent'
>;

const select = `
  SELECT sessions.*,
    (SELECT json_object('id', id, 'evidence', evidence, 'wasStored', wasStored, 'recordedAt', recordedAt)
     FROM conversations WHERE session = name AND isCurrent) AS conversation,
    (SELECT json_group_array(id ORDER BY recordedAt, rowid) FROM conversations WHERE session = name AND NOT isCurrent) AS earlier
  FROM sessions`;

const jsonColumns = ['settings', 'isolation', 'launch', 'activity', 'conflict', 'conversation', 'earlier'];
const observedColumns = ['activity', 'activitySince', 'lookedAt', 'noIdReason', 'briefing'];

export class SessionTable {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  all(): Session[] {
    return this.#where('TRUE');
  }

  /** Those that may have a pane or unfinished work. */
  active(): Session[] {
    return this.#where(`status = 'running' OR intent IS NOT NULL`);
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
      `There is no session named "${name}".`,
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
        generation: this.nextGeneration(session.name),
        createdAt: this.#store.clock.now(),
      });
      this.#store.changed = true;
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
      this.#store.update('sessions', changes, 'name = ?', who.name);
      this.#store.changed ||= Object.keys(changes).some((column) => !observedColumns.includes(column));
      return this.get(who.name);
    });
  }

  remove(who: Incarnation): void {
    this.#store.transaction(() => this.#store.run('DELETE FROM sessions WHERE name = ?', this.#current(who).name));
    this.#store.changed = true;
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
    return this.#store
      .all<Record<string, unknown>>(`${select} WHERE ${condition} ORDER BY name`, ...params)
      .map((row) => {
        for (const column of jsonColumns) row[column] = JSON.parse(String(row[column]));
        return row as unknown as Session;
      });
  }
}
