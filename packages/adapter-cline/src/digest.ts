import { statSync } from 'node:fs';
import { type Digest, failureFrom, type SessionContext } from '@multi-agent-mux/core/adapter';
import { isError, messagesOf, messagesPath, textOf } from './transcript.js';

const changedAt = (path: string) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** The conversation is one document, so it is read again only when it has changed. The cursor is the time of that. */
export function digest(context: SessionContext, id: string, earlier: Digest | undefined): Digest {
  const path = messagesPath(context.home, id);
  const compactedAt = changedAt(path.replace(/messages\.json$/, 'compaction.json'));
  const cursor = Math.max(changedAt(path), compactedAt);
  const messages = cursor === earlier?.cursor ? undefined : messagesOf(context, id);
  if (!messages) return earlier ?? { cursor: 0 };
  const answers = messages.filter(({ metrics }) => metrics);
  const total = (field: 'inputTokens' | 'outputTokens' | 'cacheReadTokens' | 'cacheWriteTokens') =>
    answers.reduce((sum, { metrics }) => sum + (metrics?.[field] ?? 0), 0);
  const { ts: answeredAt = 0, metrics, modelInfo } = answers.at(-1) ?? {};
  const last = messages.findLast((message) => message.metrics || isError(message));
  return {
    cursor,
    usage: metrics && {
      contextTokens: compactedAt > answeredAt ? null : metrics.inputTokens,
      inputTokens: total('inputTokens'),
      outputTokens: total('outputTokens'),
      cachedTokens: total('cacheReadTokens'),
      cacheWriteTokens: total('cacheWriteTokens'),
      model: modelInfo?.id,
    },
    latest: last && { at: last.ts ?? 0, failure: isError(last) ? failureFrom(textOf(last)) : undefined },
  };
}
