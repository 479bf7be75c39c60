import { join } from 'node:path';
import {
  type Artifact,
  findPaths,
  parseJson,
  pathArtifacts,
  rowsNaming,
  type SessionContext,
} from '@multi-agent-mux/core/adapter';
import { eventsOf, folderOf } from './conversations.js';

/** Those that a hook refused are in the history too. */
async function promptsOf(context: SessionContext, ids: readonly string[]): Promise<Set<string>> {
  const prompts = new Set<string>();
  for (const id of ids) {
    for await (const { type, data } of eventsOf(context, id)) {
      const prompt = type === 'user.message' ? data?.content : data?.input?.prompt;
      if (prompt) prompts.add(prompt.trim());
    }
  }
  return prompts;
}

/** Removes each item of a list, and each key of an object, that is one of `texts`. */
function without(path: string, texts: ReadonlySet<string>): Artifact {
  const isKept = (item: unknown) => typeof item !== 'string' || !texts.has(item.trim());
  const prune = (key: string, value: unknown) => {
    if (Array.isArray(value)) return value.filter(isKept);
    return typeof value === 'object' && texts.has(key) ? undefined : value;
  };
  const edit = (text: string) => {
    const state = parseJson<object>(text);
    const pruned = JSON.stringify(state, prune, 2);
    return pruned === JSON.stringify(state, null, 2) ? text : pruned;
  };
  return { kind: 'edit', path, edit };
}

export async function purgeArtifacts(context: SessionContext, ids: readonly string[]): Promise<Artifact[]> {
  if (context.root) return [];
  const { home } = context;
  const database = join(home, 'session-store.db');
  const lists = [join(home, 'open-sessions-state.json'), ...findPaths(home, 'sidebar-sessions-state', /\.json$/)];
  return [
    // The history does not say which conversation a prompt is from.
    without(join(home, 'command-history-state.json'), await promptsOf(context, ids)),
    ...lists.map((path) => without(path, new Set(ids))),
    ...pathArtifacts(ids.map((id) => folderOf(context, id))),
    ...pathArtifacts(ids.map((id) => join(home, 'session-state', '.session-operation-locks', `${id}.lock`))),
    // `rowsNaming` leaves out virtual tables.
    {
      kind: 'rows',
      database,
      table: 'search_index',
      where: 'session_id IN (SELECT value FROM json_each(?))',
      params: [JSON.stringify(ids)],
    },
    // Rows go before those that they refer to.
    ...rowsNaming(database, ['session_id'], ids),
    ...rowsNaming(database, ['sessions.id'], ids),
  ];
}
