import { join } from 'node:path';
import { queryDatabase, type RunContext, type SessionContext, type SetupStep } from '@multi-agent-mux/core/adapter';

/** A row of Cline's `sessions` table. Dates are ISO strings. */
export interface Row {
  id: string;
  /** The process that began the conversation. A resume does not change it. */
  pid: number;
  status: string;
  startedAt: string;
  updatedAt: string;
  /** Set when a process leaves the conversation, and cleared by the next message in it. */
  endedAt: string | null;
}

export const sessionsDatabase = (home: string) => join(home, 'db', 'sessions.db');

/** Conversations that a person can be in, oldest first: no sub-agents and no one-shot runs. */
export function rowsWhere({ home }: SessionContext, condition: string, ...params: unknown[]): Row[] {
  const sql = `SELECT session_id AS id, pid, status, started_at AS startedAt, updated_at AS updatedAt, ended_at AS endedAt
    FROM sessions WHERE is_subagent = 0 AND interactive = 1 AND (${condition}) ORDER BY started_at`;
  return queryDatabase<Row>(sessionsDatabase(home), sql, ...params);
}

export const rowOf = (context: SessionContext, id: string | undefined): Row | undefined =>
  id ? rowsWhere(context, 'session_id = ?', id)[0] : undefined;

/** The conversations that the pane's own process began. Pids are reused, so the date must fit the launch. */
export function begunBy(context: RunContext): Row[] {
  const { pids, startedAt, aliveUntil } = context.run;
  return rowsWhere(context, 'pid IN (SELECT value FROM json_each(?))', JSON.stringify(pids)).filter(
    (row) => Date.parse(row.startedAt) >= startedAt && Date.parse(row.startedAt) <= aliveUntil,
  );
}

export const isInTurn = (row: Row | undefined) => row?.status === 'running' || row?.status === 'pending';

/** Cline stores absolute paths, and after the checkout has moved it would go on writing at the old place. */
export function relocation(root: string): SetupStep {
  const statement = `UPDATE sessions SET messages_path = ? || '/' || session_id || '/' || session_id || '.messages.json'
    WHERE is_subagent = 0`;
  return { kind: 'sql', database: sessionsDatabase(root), statement, params: [join(root, 'sessions')] };
}
