import { type Digest, failureFrom, parseJson, queryDatabase, type SessionContext } from '@multi-agent-mux/core/adapter';
import { databasePath } from './home.js';
import { reportedWindow } from './pane.js';

interface Answer {
  summary: boolean;
  modelID: string;
  time: { completed: number };
  tokens: { input: number; output: number; reasoning: number; cache: { read: number; write: number } };
  error: { name: string; data: { message: string; statusCode: number } };
}

const answersSince = `SELECT time_created AS createdAt, data FROM message
  WHERE session_id = ? AND time_created > ? AND data ->> 'role' = 'assistant' AND data ->> '$.time.completed' IS NOT NULL
  ORDER BY time_created`;

export function digest(context: SessionContext, id: string, earlier: Digest = { cursor: 0 }): Digest {
  let { cursor, usage, latest } = earlier;
  for (const { createdAt, data } of queryDatabase<{ createdAt: number; data: string }>(
    databasePath(context),
    answersSince,
    id,
    cursor,
  )) {
    const { summary, time, tokens = {}, error, modelID: model } = parseJson<Answer>(data) ?? {};
    const input = (tokens.input ?? 0) + (tokens.cache?.read ?? 0) + (tokens.cache?.write ?? 0);
    const at = time?.completed ?? createdAt;
    cursor = createdAt;
    if (error?.name === 'MessageAbortedError') continue;
    if (error) {
      const message = error.data?.message ?? `${error.name}`;
      latest = {
        at,
        failure:
          error.name === 'ProviderAuthError'
            ? { kind: 'login', message }
            : failureFrom(message, error.data?.statusCode),
      };
    } else if (input > 0) {
      latest = { at };
      usage = {
        contextTokens: summary === true ? null : input,
        inputTokens: (usage?.inputTokens ?? 0) + input,
        outputTokens: (usage?.outputTokens ?? 0) + (tokens.output ?? 0) + (tokens.reasoning ?? 0),
        cachedTokens: (usage?.cachedTokens ?? 0) + (tokens.cache?.read ?? 0),
        cacheWriteTokens: (usage?.cacheWriteTokens ?? 0) + (tokens.cache?.write ?? 0),
        model,
      };
    }
  }
  return { cursor, latest, usage: usage && { ...usage, contextWindow: reportedWindow(context) } };
}
