import { parseJson, queryDatabase, type SessionContext, type TranscriptEntry } from '@multi-agent-mux/core/adapter';
import { databasePath } from './home.js';

interface Message {
  role: string;
  finish: string;
  /** `true` on the answer that compacts a conversation. */
  summary: unknown;
  time: { created: number; completed: number };
  error: { name: string; data: { message: string } };
}

/** The parts that a person or the model wrote, as opposed to the files and reminders that OpenCode adds. */
export const isSpoken = `part.data ->> 'type' = 'text' AND part.data ->> 'synthetic' IS NOT 1`;

const messagesSince = `
  SELECT data, (
    SELECT group_concat(part.data ->> 'text', char(10, 10) ORDER BY part.id) FROM part
    WHERE part.message_id = message.id AND ${isSpoken}
  ) AS text,
  EXISTS (SELECT 1 FROM part WHERE part.message_id = message.id AND part.data ->> 'type' = 'tool') AS callsTool
  FROM message WHERE session_id = ? AND time_created >= ? ORDER BY time_created, id`;

export function conversationExists(context: SessionContext, id: string): boolean {
  return queryDatabase(databasePath(context), 'SELECT 1 FROM session WHERE id = ?', id).length > 0;
}

/** A time, because the VACUUM of another session's purge may renumber the rows. */
export function transcriptEnd(context: SessionContext, id: string): number {
  const sql = 'SELECT max(time_created) AS time FROM message WHERE session_id = ?';
  return queryDatabase<{ time: number | null }>(databasePath(context), sql, id)[0]?.time ?? 0;
}

export function* transcript(context: SessionContext, id: string, cursor: number): Generator<TranscriptEntry> {
  const rows = queryDatabase<{ data: string; text: string | null; callsTool: number }>(
    databasePath(context),
    messagesSince,
    id,
    cursor,
  );
  for (const { data, text, callsTool } of rows) {
    const { role, finish, summary, time, error } = parseJson<Message>(data) ?? {};
    if (role === 'user' && text) yield { kind: 'user', text, at: time?.created };
    if (role !== 'assistant' || summary === true) continue;
    if (text) yield { kind: 'assistant', text, at: time?.created };
    if (error?.name === 'MessageAbortedError') yield { kind: 'end', error: 'the turn was interrupted' };
    else if (error) yield { kind: 'end', error: error.data?.message ?? error.name };
    // Some providers say `stop` after a tool call, and OpenCode goes on all the same.
    else if (time?.completed && finish && !callsTool && !['tool-calls', 'unknown'].includes(finish))
      yield { kind: 'end' };
  }
}
