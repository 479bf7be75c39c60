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

function addTokens(digest: Digest, { inputTokens = 0, outputTokens = 0 }: Lenient<Tokens> = {}): void {
  digest.usage = {
    ...digest.usage,
    inputTokens: (digest.usage?.inputTokens ?? 0) + inputTokens,
    outputTokens: (digest.usage?.outputTokens ?? 0) + outputTokens,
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
    const { inputTokens = null, maxPromptTokens = null } = data.usage;
    digest.usage = { ...digest.usage, contextTokens: inputTokens, contextWindow: maxPromptTokens };
    digest.latest = { at: timeOf(event) };
  }
}

export function digest(context: SessionContext, id: string, earlier: Digest | undefined): Promise<Digest> {
  return digestLines(eventsPath(context, id), earlier, addEvent);
}
