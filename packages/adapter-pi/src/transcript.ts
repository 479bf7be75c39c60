import {
  fileSize,
  type Lenient,
  readJsonLines,
  type SessionContext,
  type TranscriptEntry,
} from '@multi-agent-mux/core/adapter';
import { liveReport } from './pane.js';
import { type Entry, fileOf, type Message } from './store.js';

function textOf({ content = '' }: Lenient<Message>): string {
  if (typeof content === 'string') return content;
  return content.flatMap(({ type, text }) => (type === 'text' && text) || []).join('\n');
}

export const errorOf = ({ stopReason, errorMessage }: Lenient<Message>) =>
  stopReason === 'error' ? (errorMessage ?? 'The request failed') : undefined;

/**
 * Pi records no end of a turn. A final answer is one. An error or a tool's result is one only if pi then stops:
 * it tries a failed request again, and a tool can end the turn.
 */
export async function* transcript(
  context: SessionContext,
  id: string,
  cursor: number,
): AsyncGenerator<TranscriptEntry> {
  const path = await fileOf(context, id);
  const size = fileSize(path);
  let possibleEnd: { kind: 'end'; error?: string } | undefined;
  for await (const { type, timestamp, message } of readJsonLines<Entry>(path, cursor)) {
    if (type !== 'message' || !message) continue;
    const { role, stopReason } = message;
    if (role === 'toolResult') possibleEnd = { kind: 'end' };
    if (role !== 'user' && role !== 'assistant') continue;
    // After a tool's result, a user's message steers the same turn.
    if (role === 'user' && possibleEnd?.error) yield possibleEnd;
    const [text, error] = [textOf(message), errorOf(message)];
    possibleEnd = error ? { kind: 'end', error } : undefined;
    if (text && !error) yield { kind: role, text, at: Date.parse(timestamp ?? '') || undefined };
    if (role === 'assistant' && !error && stopReason !== 'toolUse') yield { kind: 'end' };
  }
  if (!possibleEnd) return;
  const report = await liveReport(context, id);
  const hasStopped = report ? !report.isWorking : possibleEnd.error !== undefined;
  if (hasStopped && fileSize(path) === size) yield possibleEnd;
}

export async function transcriptEnd(context: SessionContext, id: string): Promise<number> {
  return fileSize(await fileOf(context, id));
}
