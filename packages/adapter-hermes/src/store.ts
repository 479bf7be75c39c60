import { join } from 'node:path';
import { queryDatabase, type SessionContext, type TranscriptEntry } from '@multi-agent-mux/core/adapter';

/** Rows are selected whole, because each release has other columns. */
export interface SessionRow {
  id: string;
  /** Seconds since the epoch. */
  started_at: number;
  last_activity_at?: number | null;
  pinned?: number;
  model?: string;
  input_tokens?: number;
  output_tokens?: number;
  cache_read_tokens?: number;
  cache_write_tokens?: number;
}

interface MessageRow {
  role: string;
  timestamp: number;
  content: string | null;
  tool_calls: string | null;
  finish_reason: string | null;
  /** 0 once it is undone or compacted away. */
  active?: number;
}

export const databasePath = ({ home }: SessionContext) => join(home, 'state.db');

export const query = <Row>(context: SessionContext, sql: string, ...params: unknown[]) =>
  queryDatabase<Row>(databasePath(context), sql, ...params);

const isMarked = (marker: string) => `instr(coalesce(sessions.model_config, ''), '"${marker}"') > 0`;
export const isSubAgent = `(sessions.source = 'subagent' OR ${isMarked('_delegate_from')})`;

export function sessionRow(context: SessionContext, id: string): SessionRow | undefined {
  return query<SessionRow>(context, 'SELECT * FROM sessions WHERE id = ?', id)[0];
}

/** Unless it compresses in place, Hermes carries a full conversation on under a new id. Oldest first. */
export function continuationsOf(context: SessionContext, id: string): SessionRow[] {
  const children = query<SessionRow>(
    context,
    `SELECT sessions.* FROM sessions JOIN sessions AS parent ON parent.id = sessions.parent_session_id
     WHERE parent.id = ? AND parent.end_reason = 'compression' AND NOT ${isSubAgent} AND NOT ${isMarked('_branched_from')}`,
    id,
  );
  return children.length === 1 ? children.flatMap((child) => [child, ...continuationsOf(context, child.id)]) : [];
}

export function transcriptEnd(context: SessionContext): number {
  return query<{ id: number | null }>(context, 'SELECT max(id) AS id FROM messages')[0]?.id ?? 0;
}

export function* transcript(context: SessionContext, id: string, cursor: number): Generator<TranscriptEntry> {
  const sql = 'SELECT * FROM messages WHERE session_id = ? AND id > ? ORDER BY id';
  for (const { role, timestamp, content, tool_calls, finish_reason, active } of query<MessageRow>(
    context,
    sql,
    id,
    cursor,
  )) {
    const text = content ?? '';
    if (active === 0) continue;
    if (role === 'user') yield { kind: 'user', text, at: timestamp * 1000 };
    if (role !== 'assistant') continue;
    if (!finish_reason && text.startsWith('Operation interrupted')) {
      yield { kind: 'end', error: 'the turn was interrupted' };
      continue;
    }
    if (text) yield { kind: 'assistant', text, at: timestamp * 1000 };
    if (!tool_calls && !['length', 'incomplete'].includes(finish_reason ?? '')) yield { kind: 'end' };
  }
}
