import { join } from 'node:path';
import {
  type Digest,
  digestLines,
  failureFrom,
  parseJson,
  readJson,
  readText,
  type SessionContext,
} from '@multi-agent-mux/core/adapter';
import { errorOf, foldersOf, type Update, updatesPath } from './conversations.js';
import { logPath } from './identity.js';

type Totals = Record<'inputTokens' | 'outputTokens' | 'cachedReadTokens', number> & { primaryModelId: string };

/** Only the log has the size of a single request. Grok trims that file, so it stays small and has no lasting position. */
function latestRequestSize({ home }: SessionContext, id: string): number | undefined {
  const line = readText(logPath(home))
    ?.split('\n')
    .findLast((text) => text.includes(`"sid":"${id}","msg":"shell.turn.inference_done"`));
  return parseJson<{ ctx: { prompt_tokens: number } }>(line)?.ctx?.prompt_tokens;
}

function addUpdate(digest: Digest, text: string): void {
  if (!/"sessionUpdate":"(turn_completed|tool_call|retry_state)"/.test(text)) return;
  const { update = {}, _meta } =
    parseJson<{ params: { update: Update; _meta: { agentTimestampMs: number } } }>(text)?.params ?? {};
  const { sessionUpdate: kind, stop_reason: stop = 'end_turn' } = update;
  // A turn that ends as `rate_limit` has no message, and may have met an overloaded server. The record before it says.
  if (kind === 'retry_state') digest.memo = { status: Number(/status (\d{3})/.exec(update.reason ?? '')?.[1] ?? 429) };
  if (kind === 'retry_state' || stop === 'cancelled') return;
  const status = stop === 'rate_limit' ? Number(digest.memo?.status ?? 429) : undefined;
  const error = status ? `the request was refused with status ${status}` : errorOf(update);
  digest.latest = { at: _meta?.agentTimestampMs ?? 0, failure: error ? failureFrom(error, status) : undefined };
}

export async function digest(context: SessionContext, id: string, earlier: Digest | undefined): Promise<Digest> {
  const read = await digestLines(updatesPath(context, id), earlier, addUpdate);
  const [folder] = foldersOf(context, id);
  const contextTokens = latestRequestSize(context, id) ?? earlier?.usage?.contextTokens;
  if (!folder || contextTokens === undefined) return read;
  const totals = readJson<{ session: Totals }>(join(folder, 'usage.json'))?.session ?? {};
  const { inputTokens, outputTokens, cachedReadTokens: cachedTokens, primaryModelId: model } = totals;
  const contextWindow = readJson<{ contextWindowTokens: number }>(join(folder, 'signals.json'))?.contextWindowTokens;
  return { ...read, usage: { contextTokens, contextWindow, inputTokens, outputTokens, cachedTokens, model } };
}
