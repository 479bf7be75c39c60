import type { LoopCause, LoopState } from './loop-row.js';
import type { Attention } from './session-needs.js';
import type { Incarnation } from './session-row.js';
import type { JobCause, JobState } from './states.js';
import type { Encoded } from './store.js';
import { decode, inList, type Store } from './store.js';

/** What the events that make up a session's history have in common. `detail` is a line for people. */
interface OfHistory {
  generation: number;
  detail: string;
}

/** An event names its job and copies none of the text, so that the text goes when the job does. */
interface OfJob {
  jobId: string;
  attempt: number;
  state: JobState;
  from: string | null;
  generation: number | null;
}

/** Every event, with its own fields. `eraseWords` knows those that can hold a session's own words. */
export interface EventFields {
  'session-started': OfHistory;
  'session-stopped': OfHistory;
  'session-died': OfHistory & { reason: string };
  'launch-failed': OfHistory;
  'session-reset': OfHistory;
  'session-removed': { how: 'purged' | 'forgotten' | 'never-started' };
  'settings-changed': OfHistory;
  'command-refused': OfHistory;
  'conversation-changed': OfHistory & { conversation: string };
  'conversation-conflict': OfHistory & { conversation: string };
  attention: Attention;
  'dialog-answered': { dialogId: string; detail: string };
  'limit-reached': { until: string | null; detail: string };
  'limit-lifted': Record<string, never>;
  'turn-ended': { generation: number };
  'message-unconfirmed': { messageId: string; reason: string };
  'message-failed': { messageId: string; reason: string };
  'job-offered': OfJob;
  'job-accepted': OfJob;
  'job-moved': OfJob & { to: string; cause: JobCause; detail: string };
  'handed-over': { to: string; detail: string };
  'job-ended': OfJob;
  'loop-step': { loopId: string; round: number; detail: string };
  'loop-ended': { loopId: string; loopState: LoopState; detail: string };
  'loop-waiting': { loopId: string; cause: LoopCause; detail: string };
  'may-sleep': { detail: string };
  'queue-halted': { cause: LoopCause; detail: string };
  'run-ended': { passed: number; needsPerson: number; waiting: number; detail: string };
  merged: { branch: string; base: string; commit: string; loopId?: string };
  'handover-failed': OfJob & { reason: string };
}

export type EventName = keyof EventFields;

/** The events that `show` lists as a session's history, and what it calls each. */
const historyKinds = {
  'session-started': 'launched',
  'session-stopped': 'stopped',
  'session-died': 'died',
  'launch-failed': 'died',
  'session-reset': 'reset',
  'settings-changed': 'settings',
  'command-refused': 'refused',
  'conversation-changed': 'conversation',
  'conversation-conflict': 'conflict',
} as const;

type HistoryEvent = keyof typeof historyKinds;

export interface HistoryEntry extends OfHistory {
  at: number;
  kind: (typeof historyKinds)[HistoryEvent];
}

export interface LoggedEvent {
  seq: number;
  at: number;
  event: EventName;
  session: string | null;
  fields: Partial<OfJob & { loopId: string }> & Record<string, unknown>;
}

export interface EventFilter {
  session?: string;
  names?: readonly EventName[];
}

const historyLength = 200;
const maxEvents = 100_000;
const pageSize = 200;

/** The one log of what has happened. Callers add to it in the transaction that makes the change. */
export class EventTable {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  add<Name extends EventName>(event: Name, session: string | null, fields: EventFields[Name]): void {
    const isOfLivingSession = this.#store.get('SELECT 1 FROM sessions WHERE name = ?', session);
    const historyKind = isOfLivingSession ? historyKinds[event as HistoryEvent] : undefined;
    this.#store.insert('events', { at: this.#store.clock.now(), event, session, historyKind, fields });
  }

  /** Adds an event whose only fields are those of a session's history. */
  addToHistory(event: HistoryEvent, { name, generation }: Incarnation, detail = ''): void {
    this.add(event, name, { generation, detail });
  }

  /** The next few events after a cursor, oldest first. */
  page(after: number, { session, names }: EventFilter = {}): LoggedEvent[] {
    const sql = `SELECT seq, at, event, session, fields FROM events
      WHERE seq > ? AND ${session === undefined ? '? IS NULL' : 'session = ?'} AND (? OR event ${inList})
      ORDER BY seq LIMIT ${pageSize}`;
    return this.#store
      .all<Encoded<LoggedEvent, 'fields'>>(sql, after, session, !names, names ?? [])
      .map((row) => ({ ...row, fields: decode(row.fields) ?? {} }));
  }

  /** The cursor after which only the last `count` events come. */
  cursorBeforeLast(count: number, session?: string): number {
    const sql = `SELECT seq FROM events WHERE ? IS NULL OR session = ? ORDER BY seq DESC LIMIT 1 OFFSET ?`;
    return this.#store.get<{ seq: number }>(sql, session, session, count)?.seq ?? 0;
  }

  /** The cursor after which come the events from this time on. */
  cursorAt(time: number): number {
    const first = this.#store.get<{ seq: number }>(
      'SELECT seq FROM events WHERE at >= ? ORDER BY at, seq LIMIT 1',
      time,
    );
    return first ? first.seq - 1 : this.cursorBeforeLast(0);
  }

  /** Oldest first. */
  historyOf(name: string): HistoryEntry[] {
    const sql = `SELECT at, fields ->> 'generation' AS generation, historyKind AS kind, fields ->> 'detail' AS detail
      FROM events WHERE session = ? AND historyKind IS NOT NULL ORDER BY seq DESC LIMIT ${historyLength}`;
    return this.#store.all<HistoryEntry>(sql, name).reverse();
  }

  /** A later session of this name starts with no history, and the log keeps none of this one's words. */
  logRemoval(name: string, how: EventFields['session-removed']['how']): void {
    this.#store.update('events', { historyKind: null }, 'session = ? AND historyKind IS NOT NULL', name);
    this.eraseWords(name);
    this.#erase(name, 'detail', 'TRUE');
    this.#erase(name, 'conversation', 'TRUE');
    this.add('session-removed', name, { how });
  }

  deleteOfLoops(ids: readonly string[]): void {
    this.#store.run(
      `DELETE FROM events WHERE fields ->> 'loopId' ${inList} OR substr(session, 1, 10) ${inList}`,
      ids,
      ids,
    );
  }

  /** Erases what a session's events quote from its conversations. */
  eraseWords(name: string): void {
    this.#erase(name, 'reason', `event <> 'attention'`);
    this.#erase(name, 'detail', `event IN ('attention', 'dialog-answered', 'limit-reached', 'loop-ended')`);
  }

  #erase(name: string, field: string, condition: string): void {
    const sql = `UPDATE events SET fields = json_replace(fields, '$.${field}', NULL)
      WHERE session = ? AND fields ->> '${field}' IS NOT NULL AND ${condition}`;
    this.#store.run(sql, name);
  }

  /** Deletes the events that are too old or too many, but leaves each session its history. */
  prune(before: number): void {
    this.#store.run(
      `DELETE FROM events WHERE (at < ? OR seq <= ?) AND seq NOT IN (
         SELECT seq FROM (SELECT seq, row_number() OVER (PARTITION BY session ORDER BY seq DESC) AS place
           FROM events WHERE historyKind IS NOT NULL)
         WHERE place <= ${historyLength})`,
      before,
      this.cursorBeforeLast(0) - maxEvents,
    );
  }
}
