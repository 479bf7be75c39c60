import { join } from 'node:path';
import { type Artifact, findPaths, parseJson, queryDatabase, type SessionContext } from '@multi-agent-mux/core/adapter';
import { userConfig } from './config.js';
import { lockPath } from './identity.js';
import { allRollouts, metaOf } from './rollouts.js';

/** The databases are versioned by name and change often, so their tables are found by the column that names a thread. */
function rowsOf(folder: string, threads: string[]): Artifact[] {
  const sql = `SELECT tables.name AS "table", columns.name AS "column" FROM sqlite_schema tables, pragma_table_info(tables.name) columns
    WHERE tables.type = 'table' AND (columns.name IN ('thread_id', 'child_thread_id') OR (tables.name = 'threads' AND columns.name = 'id'))`;
  const ids = JSON.stringify(threads);
  return findPaths(folder, /\.sqlite$/).flatMap((database) =>
    queryDatabase<{ table: string; column: string }>(database, sql).map(({ table, column }): Artifact => {
      const isOurs = `${column} IN (SELECT value FROM json_each(?))`;
      // The log also has prompts in rows that name no thread, but only the process that wrote them.
      const where =
        table === 'logs'
          ? `${isOurs} OR (thread_id IS NULL AND process_uuid IN (SELECT process_uuid FROM logs WHERE ${isOurs}))`
          : isOurs;
      return { kind: 'rows', database, table, where, params: table === 'logs' ? [ids, ids] : [ids] };
    }),
  );
}

export async function purgeArtifacts(context: SessionContext, ids: readonly string[]): Promise<Artifact[]> {
  if (context.root) return [];
  const { home, env } = context;
  const rollouts: {
    path: string;
    id?: string;
    parent_thread_id?: string;
    forked_from_id?: string;
    thread_source?: string;
  }[] = [];
  for (const path of [...allRollouts(home), ...findPaths(home, 'archived_sessions', /\.jsonl$/)])
    rollouts.push({ path, ...(await metaOf(path)) });

  const doomed = new Set(ids);
  for (const id of doomed) {
    for (const child of rollouts)
      if (child.id && child.thread_source === 'subagent' && child.parent_thread_id === id) doomed.add(child.id);
  }
  // A fork points into its parent's file, so deleting the parent would ruin a conversation that is not ours.
  const residuals: Artifact[] = [];
  const kept = new Set(rollouts.filter(({ id = '' }) => !doomed.has(id)));
  for (const fork of kept) {
    const parent = rollouts.find(({ id }) => id !== undefined && id === fork.forked_from_id);
    if (!parent?.id || !doomed.delete(parent.id)) continue;
    kept.add(parent);
    residuals.push({
      kind: 'residual',
      path: parent.path,
      reason: `the thread ${fork.id} is a fork of it; delete that first with \`codex delete\``,
    });
  }

  // Ids sort by age, and codex deletes a parent only after its forks.
  const threads = [...doomed].sort().reverse();
  const stored = rollouts.filter(({ id = '' }) => doomed.has(id));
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
    ...[...stored.map(({ path }) => path), ...paths].map((path): Artifact => ({ kind: 'path', path })),
    ...['history.jsonl', 'session_index.jsonl'].map(
      (file): Artifact => ({ kind: 'lines', path: join(home, file), matches: namesOne }),
    ),
    ...rowsOf(userConfig(context).sqlite_home ?? env.CODEX_SQLITE_HOME ?? home, threads),
    ...residuals,
  ];
}
