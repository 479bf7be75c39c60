import { basename, join } from 'node:path';
import {
  type Artifact,
  findPaths,
  parseJson,
  pathArtifacts,
  queryDatabase,
  rowsNaming,
  type SessionContext,
} from '@multi-agent-mux/core/adapter';
import { userConfig } from './config.js';
import { lockPath } from './identity.js';
import { allRollouts, metaOf } from './rollouts.js';

/** Early releases of codex used random ids, and later ones UUIDs of version 7. */
const isTimeOrdered = (id: string) => id[14] === '7';

function rowsOf(folder: string, threads: string[]): Artifact[] {
  // The log also has prompts in rows that name no thread, but only the process that wrote them.
  const where = `thread_id IS NULL AND process_uuid IN
    (SELECT process_uuid FROM logs WHERE thread_id IN (SELECT value FROM json_each(?)))`;
  const writersOf = (database: string) =>
    queryDatabase<{ process_uuid: string }>(
      database,
      `SELECT DISTINCT process_uuid FROM logs WHERE ${where}`,
      JSON.stringify(threads),
    );
  return findPaths(folder, /\.sqlite$/).flatMap((database) => [
    ...rowsNaming(database, ['thread_id', 'child_thread_id', 'threads.id'], threads),
    // Found now, because `codex delete` removes the rows that lead to them.
    ...writersOf(database).map(
      ({ process_uuid }): Artifact => ({
        kind: 'rows',
        database,
        table: 'logs',
        where: 'thread_id IS NULL AND process_uuid = ?',
        params: [process_uuid],
      }),
    ),
  ]);
}

/** One at a time, thousands of files would outlast the time that an adapter has to answer. */
const readAtOnce = 16;

async function withLinks({ path, id }: { path: string; id: string }) {
  const meta = await metaOf(path);
  const subAgentOf = meta?.thread_source === 'subagent' ? meta.parent_thread_id : undefined;
  return { path, id: meta?.id ?? id, subAgentOf, forkOf: meta?.forked_from_id };
}

/**
 * The rollouts of these threads and of all that were born later, oldest first. No older one can descend from them.
 * A file's name ends in its id, and ids sort by age. Of its first line, which is large, only the links are kept.
 */
async function rolloutsSince(home: string, ids: readonly string[]) {
  const [oldest = ''] = ids.toSorted();
  const files = [...allRollouts(home), ...findPaths(home, 'archived_sessions', /\.jsonl$/)]
    .map((path) => ({ path, id: basename(path, '.jsonl').slice(-oldest.length) }))
    .filter(({ id }) => id >= oldest || !isTimeOrdered(id) || !ids.every(isTimeOrdered))
    .sort((a, b) => (a.id < b.id ? -1 : 1));
  const rollouts = [];
  for (let start = 0; start < files.length; start += readAtOnce)
    rollouts.push(...(await Promise.all(files.slice(start, start + readAtOnce).map(withLinks))));
  return rollouts;
}

export async function purgeArtifacts(context: SessionContext, ids: readonly string[]): Promise<Artifact[]> {
  if (context.root) return [];
  const { home, env } = context;
  const rollouts = await rolloutsSince(home, ids);
  const byId = new Map(rollouts.map((rollout) => [rollout.id, rollout]));

  // The rollouts are in the order of their birth, so a sub-agent comes after its parent.
  const doomed = new Set(ids);
  for (const { id, subAgentOf } of rollouts) if (subAgentOf && doomed.has(subAgentOf)) doomed.add(id);
  // A fork points into its parent's file, so deleting the parent would ruin a conversation that is not ours.
  const residuals: Artifact[] = [];
  const kept = new Set(rollouts.filter(({ id }) => !doomed.has(id)));
  for (const fork of kept) {
    const parent = byId.get(fork.forkOf ?? '');
    if (!parent || !doomed.delete(parent.id)) continue;
    kept.add(parent);
    residuals.push({
      kind: 'residual',
      path: parent.path,
      reason: `the thread ${fork.id} is a fork of it; delete that first with \`codex delete\``,
    });
  }

  // Ids sort by age, and codex deletes a parent only after its forks.
  const threads = [...doomed].sort().reverse();
  const stored = rollouts.filter(({ id }) => doomed.has(id));
  const namesOne = (line: string) => {
    const { session_id, id } = parseJson<{ session_id: string; id: string }>(line) ?? {};
    return doomed.has(session_id ?? id ?? '');
  };
  const paths = threads.flatMap((id) => [
    lockPath(home, id),
    join(home, 'tui-thread-reference-capabilities', id),
    ...findPaths(home, 'shell_snapshots', new RegExp(`^${id}`)),
  ]);
  return [
    ...threads
      .filter((id) => stored.some((rollout) => rollout.id === id))
      .map((id): Artifact => ({ kind: 'command', args: ['delete', '--force', id], env: { CODEX_HOME: home } })),
    ...pathArtifacts([...stored.map(({ path }) => path), ...paths]),
    ...['history.jsonl', 'session_index.jsonl'].map(
      (file): Artifact => ({ kind: 'lines', path: join(home, file), matches: namesOne }),
    ),
    ...rowsOf(userConfig(context).sqlite_home ?? env.CODEX_SQLITE_HOME ?? home, threads),
    ...residuals,
  ];
}
