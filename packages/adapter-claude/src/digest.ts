import {
  type Digest,
  digestLines,
  type Failure,
  failureFrom,
  type Lenient,
  parseJson,
  readJson,
  type SessionContext,
} from '@multi-agent-mux/core/adapter';
import { statusFile } from './launch.js';
import { textOf, transcriptPath } from './transcript.js';

interface Line {
  type: string;
  subtype: string;
  timestamp: string;
  isSidechain: boolean;
  isApiErrorMessage: boolean;
  error: string;
  apiError: string;
  apiErrorStatus: number;
  apiErrorParams: { rate_limit_info: { resetsAt: number } };
  message: {
    id: string;
    model: string;
    content: { type: string; text: string }[];
    usage: Record<'input_tokens' | 'cache_creation_input_tokens' | 'cache_read_input_tokens' | 'output_tokens', number>;
  };
}

function failureOf({ message, error, apiError, apiErrorStatus, apiErrorParams }: Lenient<Line>): Failure {
  const text = textOf(message?.content);
  const resetsAt = apiErrorParams?.rate_limit_info?.resetsAt;
  if (apiError === 'usage_limit_reached') return { kind: 'limit', message: text, until: resetsAt && resetsAt * 1000 };
  return error === 'authentication_failed' ? { kind: 'login', message: text } : failureFrom(text, apiErrorStatus);
}

function addAnswer(digest: Digest, { id = '', model, usage = {} }: NonNullable<Lenient<Line>['message']>): void {
  const { cache_read_input_tokens: cached = 0, cache_creation_input_tokens: written = 0 } = usage;
  const counts = {
    input: (usage.input_tokens ?? 0) + cached + written,
    output: usage.output_tokens ?? 0,
    cached,
    written,
  };
  // Each block of an answer is a record of its own, and repeats the answer's counts so far.
  const added = (field: keyof typeof counts) =>
    counts[field] - Number((digest.memo?.id === id && digest.memo[field]) || 0);
  digest.usage = {
    ...{ ...digest.usage, model, contextTokens: counts.input },
    inputTokens: (digest.usage?.inputTokens ?? 0) + added('input'),
    outputTokens: (digest.usage?.outputTokens ?? 0) + added('output'),
    cachedTokens: (digest.usage?.cachedTokens ?? 0) + added('cached'),
    cacheWriteTokens: (digest.usage?.cacheWriteTokens ?? 0) + added('written'),
  };
  digest.memo = { id, ...counts };
}

export async function digest(context: SessionContext, id: string, earlier: Digest | undefined): Promise<Digest> {
  const read = await digestLines(transcriptPath(context, id), earlier, (digest, text) => {
    const line = /"usage"|"compact_boundary"/.test(text) ? parseJson<Line>(text) : undefined;
    if (!line || line.isSidechain) return;
    const at = Date.parse(line.timestamp ?? '');
    if (line.subtype === 'compact_boundary') digest.usage = { ...digest.usage, contextTokens: null };
    else if (line.isApiErrorMessage) digest.latest = { at, failure: failureOf(line) };
    else if (line.type === 'assistant' && line.message && line.message.model !== '<synthetic>') {
      digest.latest = { at };
      addAnswer(digest, line.message);
    }
  });
  const contextWindow = readJson<{ context_window: { context_window_size: number } }>(statusFile(context))
    ?.context_window?.context_window_size;
  return read.usage && contextWindow ? { ...read, usage: { ...read.usage, contextWindow } } : read;
}
