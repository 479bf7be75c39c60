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

type Tokens = Record<'input_tokens' | 'cached_input_tokens' | 'output_tokens', number>;

interface Line {
  timestamp: string;
  payload: {
    type: string;
    model: string;
    info: { last_token_usage: Tokens; total_token_usage: Tokens; model_context_window: number };
    error: { message: string; codex_error_info: unknown };
  };
}

/** How far a zone's clocks are ahead of UTC at a time. Without a name, it is this process's zone. */
function offsetMs(timeZone: string | undefined, at: number): number {
  const shown = new Date(at).toLocaleString('en-US', { timeZone: timeZone?.replace(/^:/, '') || undefined });
  return Date.parse(`${shown} UTC`) - (at - (at % 1000));
}

/** The end of a limit is only in the message, as a time in Codex's own zone without seconds, and with a date unless it is today. */
export function endOfLimit(message: string, at: number, timeZone?: string): number | undefined {
  const [, date, time] = /try again at (?:(\w+ \d+\w\w, \d{4}) )?(\d+:\d\d [AP]M)/i.exec(message) ?? [];
  if (!time) return undefined;
  try {
    const day = date?.replace(/\w\w,/, ',') ?? new Date(at + offsetMs(timeZone, at)).toISOString().slice(0, 10);
    const onTheClock = Date.parse(`${day} ${time} UTC`);
    return onTheClock - offsetMs(timeZone, onTheClock - offsetMs(timeZone, at)) + 60_000;
  } catch {
    // Node knows no zone that is given as a rule, such as JST-9. mam then asks again from time to time.
    return undefined;
  }
}

function failureOf(
  { message = '', codex_error_info: info }: Lenient<Line['payload']['error']>,
  at: number,
  zone?: string,
): Failure {
  if (info === 'usage_limit_exceeded') return { kind: 'limit', message, until: endOfLimit(message, at, zone) };
  if (info === 'unauthorized') return { kind: 'login', message };
  return failureFrom(message, Number(/"http_status_code":(\d+)/.exec(JSON.stringify(info) ?? '')?.[1]) || undefined);
}

export function digest(context: SessionContext, id: string, earlier: Digest | undefined): Promise<Digest> {
  return digestLines(rolloutPath(context, id), earlier, (digest, text) => {
    const { timestamp = '', payload = {} } =
      (/"token_count"|"task_complete"|"turn_context"/.test(text) && parseJson<Line>(text)) || {};
    const { type, info, error, model } = payload;
    if (model) digest.memo = { model };
    const at = Date.parse(timestamp);
    if (type === 'task_complete')
      digest.latest = { at, failure: error ? failureOf(error, at, context.env.TZ) : undefined };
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
      cachedTokens: total?.cached_input_tokens,
      model: digest.memo?.model?.toString(),
    };
  });
}
