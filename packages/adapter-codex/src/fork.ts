import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { type Fork, MamError, readJsonLines, type SessionContext, withId } from '@multi-agent-mux/core/adapter';
import { allRollouts, metaOf, rolloutPath } from './rollouts.js';

interface Line {
  ordinal: number;
  type: string;
}

/** A UUID of version 7, by whose time codex and this adapter find a rollout. */
function idBornAt(time: number): string {
  const stamp = time.toString(16).padStart(12, '0');
  return `${stamp.slice(0, 8)}-${stamp.slice(8)}-7${randomUUID().slice(15)}`;
}

/** A thread's records, after those that it has from the thread that `/fork` made it of. */
async function* recordsOf(
  source: SessionContext,
  id: string,
  end = Number.POSITIVE_INFINITY,
): AsyncGenerator<{ line: object; of: string }> {
  const path = rolloutPath(source, id);
  if (!path)
    throw new MamError(
      'conversation-not-found',
      `The thread ${id}, which this one is a fork of, is gone.`,
      'Put its rollout back.',
    );
  const base = (await metaOf(path))?.history_base;
  if (base?.thread_id) yield* recordsOf(source, base.thread_id, Math.min(end, base.end_ordinal_exclusive ?? end));
  for await (const line of readJsonLines<Line>(path)) {
    if ((line.ordinal ?? 0) >= end) return;
    if (line.type !== 'session_meta') yield { line, of: id };
  }
}

/** A fork that codex makes points into its parent's file, and could not outlive that. So this one is a whole copy. */
export function fork({ cwd }: SessionContext, source: SessionContext, original: string): Fork {
  const now = Date.now();
  const [id, timestamp] = [idBornAt(now), new Date(now).toISOString()];
  async function* pieces() {
    const { history_base, forked_from_id, forked_from_ordinal_exclusive, ...meta } =
      (await metaOf(rolloutPath(source, original))) ?? {};
    let ordinal = 0;
    yield `${JSON.stringify({ timestamp, ordinal, type: 'session_meta', payload: { ...meta, id, session_id: id, timestamp, cwd } })}\n`;
    for await (const { line, of } of recordsOf(source, original))
      yield `${withId(JSON.stringify({ ...line, ordinal: ++ordinal }), of, id)}\n`;
  }
  const path = join(
    'sessions',
    ...timestamp.slice(0, 10).split('-'),
    `rollout-${timestamp.slice(0, 19).replaceAll(':', '-')}-${id}.jsonl`,
  );
  return { id, setup: [{ kind: 'stream', path, pieces: pieces() }] };
}

export async function conversationsIn({ home, cwd }: SessionContext): Promise<string[]> {
  const ids: string[] = [];
  for (const path of allRollouts(home)) {
    const meta = await metaOf(path);
    if (meta?.id && meta.cwd === cwd && meta.thread_source !== 'subagent') ids.push(meta.id);
  }
  return ids;
}
