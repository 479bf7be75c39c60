import { join } from 'node:path';
import type { Lenient, Sent } from '@multi-agent-mux/core/adapter';
import {
  findPaths,
  readJson,
  readJsonLines,
  type SessionContext,
  type TranscriptEntry,
} from '@multi-agent-mux/core/adapter';

interface Summary {
  session_kind: string;
  parent_session_id: string;
  forked_at: string;
}

export interface Update {
  sessionUpdate: string;
  content: { text: string };
  stop_reason: string;
  agent_result: string;
  reason: string;
  error_type: string;
  toolCallId: string;
  status: string;
  rawInput: { command: string; questions: { options: unknown[] }[] };
  event_name: string;
  runs: { status: { blocked: boolean; error: string } }[];
}

/** Looked for under every folder's key, because a resumed conversation stays where it began. */
export const foldersOf = ({ home }: SessionContext, id: string) => findPaths(home, 'sessions', /./, id);

export function updatesPath(context: SessionContext, id: string): string | undefined {
  return foldersOf(context, id).map((folder) => join(folder, 'updates.jsonl'))[0];
}

export function summaryOf(context: SessionContext, id: string) {
  return foldersOf(context, id).map((folder) => readJson<Summary>(join(folder, 'summary.json')))[0];
}

export function errorOf({ stop_reason: reason = 'end_turn', agent_result: detail }: Lenient<Update>) {
  if (reason === 'end_turn') return undefined;
  return reason === 'cancelled' ? 'the turn was interrupted' : (detail ?? `the turn ended with "${reason}"`);
}

export async function* transcript(
  context: SessionContext,
  id: string,
  cursor: number,
): AsyncGenerator<TranscriptEntry> {
  // An answer is stored in the pieces in which it was streamed.
  let said = '';
  let at = 0;
  for await (const { params, timestamp = 0 } of readJsonLines<{ timestamp: number; params: { update: Update } }>(
    updatesPath(context, id),
    cursor,
  )) {
    at = timestamp * 1000;
    const update = params?.update ?? {};
    const { sessionUpdate: kind = '', content } = update;
    if (kind === 'agent_message_chunk') said += content?.text ?? '';
    if (!['user_message_chunk', 'tool_call', 'turn_completed'].includes(kind)) continue;
    if (said) yield { kind: 'assistant', text: said, at };
    said = '';
    if (kind === 'user_message_chunk') yield { kind: 'user', text: content?.text ?? '', at };
    if (kind === 'turn_completed') yield { kind: 'end', error: errorOf(update) };
  }
  if (said) yield { kind: 'assistant', text: said, at };
}

export async function refusalOf(
  context: SessionContext,
  { conversationId, cursor }: Sent,
): Promise<string | undefined> {
  for await (const { params } of readJsonLines<{ params: { update: Update } }>(
    updatesPath(context, conversationId),
    cursor,
  )) {
    const { event_name: event, runs = [] } = params?.update ?? {};
    const blocking = event === 'user_prompt_submit' ? runs.find(({ status }) => status?.blocked) : undefined;
    if (blocking) return blocking.status?.error?.replace(/^blocked: /, '') ?? 'a hook stopped it';
  }
  return undefined;
}
