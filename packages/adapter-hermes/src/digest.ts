import { join } from 'node:path';
import { type Digest, digestLines, failureFrom, type SessionContext } from '@multi-agent-mux/core/adapter';
import { userConfig } from './config.js';
import { sessionRow } from './store.js';

/** The database has only totals, and nothing of a failed request. The rest is in the log, whose times are local. */
function addLine(digest: Digest, line: string, id: string): void {
  const [, time = '', session, text = ''] = /^(\S+ \S+) \w+ \[(\w+)\] agent\.conversation_loop: (.*)$/.exec(line) ?? [];
  if (session !== id) return;
  const at = Date.parse(time.replace(' ', 'T').replace(',', '.'));
  const size = /^API call #\d+: .* in=(\d+)/.exec(text)?.[1];
  const error = /^(?:Non-retryable client error: |API call failed after \d+ retries\. )(.*?)(?: \| provider=.*)?$/.exec(
    text,
  )?.[1];
  if (size) Object.assign(digest, { latest: { at }, usage: { contextTokens: Number(size) } });
  if (!error) return;
  const status = Number(/(?:HTTP|Error code:) (\d{3})/.exec(error)?.[1]) || undefined;
  digest.latest = { at, failure: failureFrom(/'message': '(.*?)'[,}]/.exec(error)?.[1] ?? error, status) };
}

export async function digest(context: SessionContext, id: string, earlier: Digest | undefined): Promise<Digest> {
  const read = await digestLines(join(context.home, 'logs', 'agent.log'), earlier, (digest, line) =>
    addLine(digest, line, id),
  );
  const row = sessionRow(context, id);
  if (!row?.output_tokens) return read;
  const { model } = userConfig(context);
  const usage = {
    // The log may just have been rotated.
    contextTokens: read.usage?.contextTokens ?? earlier?.usage?.contextTokens,
    contextWindow: typeof model === 'object' ? model?.context_length : undefined,
    inputTokens: (row.input_tokens ?? 0) + (row.cache_read_tokens ?? 0) + (row.cache_write_tokens ?? 0),
    outputTokens: row.output_tokens,
    cachedTokens: row.cache_read_tokens,
    cacheWriteTokens: row.cache_write_tokens,
    model: row.model,
  };
  return { ...read, usage };
}
