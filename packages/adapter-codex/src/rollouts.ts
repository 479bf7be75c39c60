import { findPaths, readJsonLines, type SessionContext, type TranscriptEntry } from '@multi-agent-mux/core/adapter';

interface Line {
  timestamp: string;
  type: string;
  payload: {
    type: string;
    last_agent_message: string;
    message: string;
    reason: string;
    error: { message: string };
    item: { type: string; content: { text: string }[] };
  };
}

export interface Meta {
  id: string;
  source: unknown;
  thread_source: string;
  timestamp: string;
  parent_thread_id: string;
  forked_from_id: string;
  forked_from_ordinal_exclusive: number;
  history_base: { thread_id: string; end_ordinal_exclusive: number };
  cwd: string;
}

export const allRollouts = (home: string) =>
  findPaths(home, 'sessions', /^\d+$/, /^\d+$/, /^\d+$/, /^rollout-.*\.jsonl$/);

/** An id starts with its time of birth. Its rollout is filed under that date, give or take a time zone. */
export function rolloutPath({ home }: SessionContext, id: string): string | undefined {
  const born = Number.parseInt(id.replace('-', '').slice(0, 12), 16);
  const isIt = (path: string) => path.endsWith(`-${id}.jsonl`);
  const nearby = [0, 1, -1].flatMap((days) => {
    const date = new Date(born + days * 24 * 3600 * 1000).toISOString().slice(0, 10);
    return findPaths(home, 'sessions', ...date.split('-'), /^rollout-/);
  });
  return nearby.find(isIt) ?? allRollouts(home).find(isIt);
}

export async function metaOf(path: string | undefined) {
  for await (const line of readJsonLines<{ payload: Meta }>(path)) return line.payload;
  return undefined;
}

export async function* transcript(
  context: SessionContext,
  id: string,
  cursor: number,
): AsyncGenerator<TranscriptEntry> {
  for await (const { type, timestamp = '', payload = {} } of readJsonLines<Line>(rolloutPath(context, id), cursor)) {
    if (type !== 'event_msg') continue;
    const { item } = payload;
    const at = Date.parse(timestamp);
    const text = item?.content?.map((part) => part.text ?? '').join('') ?? '';
    if (payload.type === 'item_completed' && item?.type === 'UserMessage') yield { kind: 'user', text, at };
    else if (payload.type === 'item_completed' && item?.type === 'AgentMessage') yield { kind: 'assistant', text, at };
    else if (payload.type === 'task_complete') yield { kind: 'end', error: payload.error?.message };
    else if (payload.type === 'turn_aborted') yield { kind: 'end', error: `the turn was ${payload.reason}` };
  }
}
