import {
  type Digest,
  digestLines,
  type Failure,
  failureFrom,
  type Lenient,
  parseJson,
  type SessionContext,
} from '@multi-agent-mux/core/adapter';
import { rolloutPath } from './rollouts.js';

type Tokens = Record<'input_tokens' | 'output_tokens', number>;

interface Line {
  timestamp: string;
  payload: {
    type: string;
    info: { last_token_usage: Tokens; total_token_usage: Tokens; model_context_window: number };
    error: { message: string; codex_error_info: unknown };
  };
}

/** The end of a limit is only in the message, as a local time without seconds, and with a date unless it is today. */
export function endOfLimit(message: string, at: number): number | undefined {
  const [, date, time] = /try again at (?:(\w+ \d+\w\w, \d{4}) )?(\d+:\d\d [AP]M)/i.exec(message) ?? [];
  const day = date?.replace(/\w\w,/, ',') ?? new Date(at).toDateString();
  return time ? Date.parse(`${day} ${time}`) + 60_000 : undefined;
}

function failureOf({ message = '', codex_error_info: info }: Lenient<Line['payload']['error']>, at: number): Failure {
  if (info === 'usage_limit_exceeded') return { kind: 'limit', message, until: endOfLimit(message, at) };
  if (info === 'unauthorized') return { kind: 'login', message };
  return failureFrom(message, Number(/"http_status_code":(\d+)/.exec(JSON.stringify(info) ?? '')?.[1]) || undefined);
}

export function digest(context: SessionContext, id: string, earlier: Digest | undefined): Promise<Digest> {
  return digestLines(rolloutPath(context, id), earlier, (digest, text) => {
    const { timestamp = '', payload = {} } =
      (/"token_count"|"task_complete"/.test(text) && parseJson<Line>(text)) || {};
    const { type, info, error } = payload;
    const at = Date.parse(timestamp);
    if (type === 'task_complete') digest.latest = { at, failure: error ? failureOf(error, at) : undefined };
    if (type !== 'token_count' || !info) return;
    const { last_token_usage: last, total_token_usage: total, model_context_window: contextWindow } = info;
    // A refused request repeats the counts of the one before it.
    if (total?.input_tokens !== digest.usage?.inputTokens) digest.latest = { at };
    // After a compaction, the latest request is given as empty.
    digest.usage = {
      contextTokens: last?.input_tokens || null,
      contextWindow,
      inputTokens: total?.input_tokens,
      outputTokens: total?.output_tokens,
    };
  });
}
