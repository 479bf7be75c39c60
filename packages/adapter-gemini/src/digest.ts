import { type Digest, digestLines, parseJson } from '@multi-agent-mux/core/adapter';
import { failureIn, type LogRecord, textIn, timeOf } from './records.js';

function step(digest: Digest, line: string): void {
  const record = (parseJson(line) ?? {}) as LogRecord;
  const { id = '', tokens } = record;
  const at = timeOf(record) ?? 0;
  const failure = failureIn(record);
  if (failure) digest.latest = { at, failure };
  // A compression writes its summary as a message of the user's.
  if (record.type === 'user' && textIn(record).includes('<state_snapshot>'))
    digest.usage = { ...digest.usage, contextTokens: null };
  // An answer is written again with each change to its tool calls, under its first time.
  if (!tokens || id === digest.memo?.counted || at < (digest.latest?.at ?? 0)) return;
  const { input = 0, output = 0, thoughts = 0, cached = 0 } = tokens;
  digest.memo = { counted: id };
  digest.latest = { at };
  digest.usage = {
    contextTokens: input,
    inputTokens: (digest.usage?.inputTokens ?? 0) + input,
    outputTokens: (digest.usage?.outputTokens ?? 0) + output + thoughts,
    cachedTokens: (digest.usage?.cachedTokens ?? 0) + cached,
    model: record.model,
  };
}

export const digest = (log: string | undefined, earlier: Digest | undefined) => digestLines(log, earlier, step);
