import {
  type Digest,
  digestLines,
  type Failure,
  failureFrom,
  type Lenient,
  type SessionContext,
} from '@multi-agent-mux/core/adapter';
import { type Event, eventsPath, parseEvent, type Tokens, timeOf } from './conversations.js';

const failureKinds: Record<string, Failure['kind']> = { rate_limit: 'limit', quota: 'limit', authentication: 'login' };

function failureOf({ data: { message = 'the request failed', errorType = '', statusCode } = {} }: Event): Failure {
  const kind = failureKinds[errorType];
  return kind ? { kind, message } : failureFrom(message, statusCode);
}

function addTokens(digest: Digest, tokens: Lenient<Tokens> = {}): void {
  const { inputTokens = 0, outputTokens = 0, cacheReadTokens = 0, cacheWriteTokens = 0 } = tokens;
  digest.usage = {
    ...digest.usage,
    inputTokens: (digest.usage?.inputTokens ?? 0) + inputTokens,
    outputTokens: (digest.usage?.outputTokens ?? 0) + outputTokens,
    cachedTokens: (digest.usage?.cachedTokens ?? 0) + cacheReadTokens,
    cacheWriteTokens: (digest.usage?.cacheWriteTokens ?? 0) + cacheWriteTokens,
  };
}

function addEvent(digest: Digest, line: string): void {
  if (!/"type":"session\.(usage_record|compaction_complete|error)"/.test(line)) return;
  const event = parseEvent(line) ?? {};
  const { type, agentId, data = {} } = event;
  // A sub-agent counts towards the totals, but has a context and an outcome of its own.
  addTokens(digest, data.usage ?? data.compactionTokensUsed);
  if (agentId) return;
  if (type === 'session.error') digest.latest = { at: timeOf(event), failure: failureOf(event) };
  if (type === 'session.compaction_complete' && data.success) digest.usage = { ...digest.usage, contextTokens: null };
  if (type === 'session.usage_record' && data.usage?.interactionType === 'conversation-agent') {
    const { inputTokens = null, maxPromptTokens = null, model } = data.usage;
    digest.usage = { ...digest.usage, contextTokens: inputTokens, contextWindow: maxPromptTokens, model };
    digest.latest = { at: timeOf(event) };
  }
}

export function digest(context: SessionContext, id: string, earlier: Digest | undefined): Promise<Digest> {
  return digestLines(eventsPath(context, id), earlier, addEvent);
}
