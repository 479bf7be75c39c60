import { join } from 'node:path';
import { type Capture, type RunContext, readHookLog, type Sighting } from '@multi-agent-mux/core/adapter';
import { allRollouts, metaOf, rolloutPath } from './rollouts.js';

export const lockPath = (home: string, id: string) => join(home, 'thread-writer-locks', `${id}.lock`);

/** The title names the current thread but cuts its id short. The locks give whole ids, of every thread loaded. */
async function fromTitle({ run, processes }: RunContext, title: string): Promise<string | undefined> {
  const prefix = /\| ([0-9a-f-]{24,36})(\.\.\.)?$/.exec(title)?.[1];
  if (!prefix) return undefined;
  const files = (await Promise.all(run.pids.map((pid) => processes.openFiles(pid)))).flat();
  const held = new Set(files.flatMap((path) => /\/thread-writer-locks\/([0-9a-f-]{36})\.lock$/.exec(path)?.[1] ?? []));
  const matching = [...held].filter((id) => id.startsWith(prefix));
  return matching.length === 1 ? matching[0] : undefined;
}

/** A fork is stored at once, but no hook names it until its first turn. Nested runs have another `source`. */
async function unexplainedIn(root: string, { knownIds, run }: RunContext, trail: Sighting[]) {
  const explained = [...knownIds, ...trail.map(({ id }) => id)];
  const metas = await Promise.all(
    allRollouts(root)
      .filter((path) => !explained.some((id) => path.includes(id)))
      .map(metaOf),
  );
  return metas.filter(
    (meta) =>
      meta?.source === 'cli' && meta.thread_source === 'user' && Date.parse(meta.timestamp ?? '') >= run.startedAt,
  );
}

export async function capture(context: RunContext): Promise<Capture> {
  const { pane, root } = context;
  const { events, at } = await readHookLog<{ session_id: string; source: string; agent_id: string }>(context);
  const trail = events.flatMap(({ event: { session_id: id, source = '', agent_id } }) =>
    id && !agent_id ? { id, born: ['startup', 'clear', 'fork'].includes(source) } : [],
  );

  if (pane) {
    const id = await fromTitle(context, pane.title);
    // A person can watch a sub-agent's thread in the pane.
    const isSubAgent =
      id && id !== context.conversationId && (await metaOf(rolloutPath(context, id)))?.thread_source === 'subagent';
    return id && !isSubAgent
      ? { id, evidence: 'process', earlier: trail }
      : { reason: "the pane's title names no main thread whose lock codex holds" };
  }
  const [only, ...others] = root ? await unexplainedIn(root, context, trail) : [];
  const bornAt = Date.parse(only?.timestamp ?? '');
  if (only?.id && others.length === 0 && bornAt > (at ?? 0))
    return { id: only.id, evidence: 'isolated', earlier: trail, at: bornAt };
  const last = trail.at(-1);
  return last
    ? { id: last.id, evidence: 'process', earlier: trail, at }
    : { reason: 'codex ended before its first turn, so no hook named its thread' };
}
