import type { Database } from '../platform/sqlite.js';
import { AttemptTable } from './attempts.js';
import { ConversationTable } from './conversations.js';
import { EnvelopeTable } from './envelopes.js';
import { EventTable } from './events.js';
import { EvidenceTable } from './evidence.js';
import { JobTable } from './jobs.js';
import { LoopTable } from './loops.js';
import { PlanTable } from './plans.js';
import { ResetTable } from './resets.js';
import { RunTable } from './runs.js';
import type { Incarnation } from './session-row.js';
import { SessionTable } from './sessions.js';
import { Store } from './store.js';
import { WaitTable } from './waits.js';
import { WorktreeTable } from './worktrees.js';

export class Registry {
  readonly store: Store;
  readonly sessions: SessionTable;
  readonly conversations: ConversationTable;
  readonly envelopes: EnvelopeTable;
  readonly jobs: JobTable;
  readonly events: EventTable;
  readonly waits: WaitTable;
  readonly resets: ResetTable;
  readonly worktrees: WorktreeTable;
  readonly loops: LoopTable;
  readonly attempts: AttemptTable;
  readonly evidence: EvidenceTable;
  readonly runs: RunTable;
  readonly plans: PlanTable;

  constructor(database: Database, setting: Pick<Store, 'clock' | 'workspace'>) {
    this.store = new Store(database, setting);
    this.sessions = new SessionTable(this.store);
    this.conversations = new ConversationTable(this.store);
    this.envelopes = new EnvelopeTable(this.store);
    this.jobs = new JobTable(this.store);
    this.events = new EventTable(this.store);
    this.waits = new WaitTable(this.store);
    this.resets = new ResetTable(this.store);
    this.worktrees = new WorktreeTable(this.store);
    this.loops = new LoopTable(this.store);
    this.attempts = new AttemptTable(this.store);
    this.evidence = new EvidenceTable(this.store);
    this.runs = new RunTable(this.store);
    this.plans = new PlanTable(this.store);
  }

  transaction<T>(work: () => T): T {
    return this.store.transaction(work);
  }

  /** Moves a name's open jobs and waiting envelopes to its new generation. */
  transferWork({ name, generation }: Incarnation): void {
    this.store.update('jobs', { generation }, 'target = ? AND isOpen', name);
    this.store.update('envelopes', { generation }, `session = ? AND state = 'pending'`, name);
  }

  fact(name: string): string | undefined {
    return this.store.get<{ value: string }>('SELECT value FROM facts WHERE name = ?', name)?.value;
  }

  setFact(name: string, value: string): void {
    this.store.run('INSERT OR REPLACE INTO facts VALUES (?, ?)', name, value);
  }

  /** With a value, only if it still has that. */
  removeFact(name: string, value?: string): void {
    this.store.run('DELETE FROM facts WHERE name = ? AND value = coalesce(?, value)', name, value);
  }
}

/** The part of the registry that the code for sessions is handed. */
export type SessionTables = Omit<
  Registry,
  'jobs' | 'loops' | 'attempts' | 'evidence' | 'runs' | 'plans' | 'transferWork'
>;
