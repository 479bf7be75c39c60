import {
  type Digest,
  digestLines,
  failureFrom,
  fileSize,
  type Lenient,
  parseJson,
  type SessionContext,
} from '@multi-agent-mux/core/adapter';
import { liveReport } from './pane.js';
import { type Entry, fileOf, type Tokens } from './store.js';
import { errorOf } from './transcript.js';

const inputOf = ({ input = 0, cacheRead = 0, cacheWrite = 0 }: Lenient<Tokens>) => input + cacheRead + cacheWrite;

function step(digest: Digest, line: string): void {
  const { type, timestamp = '', message, usage: tokens = message?.usage } = parseJson<Entry>(line) ?? {};
  digest.usage ??= {};
  const { usage } = digest;
  if (tokens) {
    usage.inputTokens = (usage.inputTokens ?? 0) + inputOf(tokens);
    usage.outputTokens = (usage.outputTokens ?? 0) + (tokens.output ?? 0);
    usage.cachedTokens = (usage.cachedTokens ?? 0) + (tokens.cacheRead ?? 0);
    usage.cacheWriteTokens = (usage.cacheWriteTokens ?? 0) + (tokens.cacheWrite ?? 0);
  }
  if (type === 'compaction') usage.contextTokens = null;
  if (message?.role !== 'assistant') return;
  const [at, error] = [Date.parse(timestamp), errorOf(message)];
  digest.memo = error ? { at, error } : undefined;
  if (error || message.stopReason === 'aborted') return;
  digest.latest = { at };
  usage.model = message.model;
  usage.contextTokens = (tokens && inputOf(tokens)) || null;
}

/** Pi tries a failed request again a few times, so a failure waits in `memo` until pi has given up. */
export async function digest(context: SessionContext, id: string, earlier: Digest | undefined): Promise<Digest> {
  const path = await fileOf(context, id);
  const { memo, ...read } = await digestLines(path, earlier, step);
  const { isWorking, contextWindow = read.usage?.contextWindow } = (await liveReport(context, id)) ?? {};
  const sized = { ...read, usage: { ...read.usage, ...(contextWindow && { contextWindow }) } };
  if (!memo) return sized;
  if (isWorking || fileSize(path) !== read.cursor) return { ...sized, memo };
  return { ...sized, latest: { at: Number(memo.at), failure: failureFrom(`${memo.error}`) } };
}
