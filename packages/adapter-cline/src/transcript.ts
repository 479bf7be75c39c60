import { join } from 'node:path';
import {
  type Lenient,
  readJson,
  readText,
  type Sent,
  type SessionContext,
  type TranscriptEntry,
} from '@multi-agent-mux/core/adapter';
import { isInTurn, rowOf } from './store.js';

interface Message {
  role: string;
  content: string | { type: string; text: string }[];
  ts: number;
  metrics: Record<'inputTokens' | 'outputTokens' | 'cacheReadTokens' | 'cacheWriteTokens', number>;
  modelInfo: { id: string };
  metadata: { displayRole: string };
}

export const messagesPath = (home: string, id: string) => join(home, 'sessions', id, `${id}.messages.json`);

export const inputHistoryPath = (home: string) => join(home, 'cache', 'user_input_history.jsonl');

/** The whole conversation is one document, so a cursor counts messages. */
export function messagesOf({ home }: SessionContext, id: string) {
  return readJson<{ messages: Message[] }>(messagesPath(home, id))?.messages;
}

const partsOf = ({ content = [] }: Lenient<Message>) =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : content;

export const textOf = (message: Lenient<Message>) =>
  partsOf(message)
    .flatMap((part) => (part.type === 'text' && part.text) || [])
    .join('\n\n');

/** A failed request is stored as an answer, with the server's words and without its status. */
export const isError = ({ metadata }: Lenient<Message>) => metadata?.displayRole === 'error';

export function* transcript(context: SessionContext, id: string, cursor: number): Generator<TranscriptEntry> {
  for (const message of messagesOf(context, id)?.slice(cursor) ?? []) {
    const parts = partsOf(message);
    const text = textOf(message);
    if (isError(message)) yield { kind: 'end', error: text };
    else if (message.role === 'user' && text) {
      yield { kind: 'user', text: /<user_input\b[^>]*>(.*)<\/user_input>/s.exec(text)?.[1] ?? text, at: message.ts };
    } else if (message.role === 'assistant') {
      if (text) yield { kind: 'assistant', text, at: message.ts };
      if (!parts.some(({ type }) => type === 'tool_use')) yield { kind: 'end' };
    }
  }
}

export function promptsOf(context: SessionContext, id: string): string[] {
  return [...transcript(context, id, 0)].flatMap((entry) => (entry.kind === 'user' ? entry.text : []));
}

/** A message is stored only with its answer. Until then it is in the input history, and its conversation in a turn. */
export function isBeingAnswered(context: SessionContext, { conversationId, nonce }: Sent): boolean {
  return Boolean(readText(inputHistoryPath(context.home))?.includes(nonce)) && isInTurn(rowOf(context, conversationId));
}
