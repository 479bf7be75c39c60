import { basename, join } from 'node:path';
import {
  type Artifact,
  findPaths,
  parseJson,
  pathArtifacts,
  rowsNaming,
  type SessionContext,
  uuidPattern,
} from '@multi-agent-mux/core/adapter';
import { foldersOf } from './conversations.js';
import { logPath } from './identity.js';
import { memoryArtifacts } from './memory.js';

/** A sub-agent has a conversation of its own, which its parent lists. */
function withSubAgents(context: SessionContext, ids: readonly string[]): string[] {
  const all = new Set(ids);
  for (const id of all) {
    for (const folder of foldersOf(context, id))
      for (const path of findPaths(folder, 'subagents', uuidPattern)) all.add(basename(path));
  }
  return [...all];
}

export function purgeArtifacts(context: SessionContext, mainIds: readonly string[]): Artifact[] {
  if (context.root) return [];
  const { home } = context;
  const ids = withSubAgents(context, mainIds);
  const isOurPrompt = (line: string) => ids.includes(parseJson<{ session_id: string }>(line)?.session_id ?? '');
  return [
    ...ids
      .filter((id) => foldersOf(context, id).length > 0)
      .map((id): Artifact => ({ kind: 'command', args: ['sessions', 'delete', id], env: { GROK_HOME: home } })),
    ...pathArtifacts(ids.flatMap((id) => foldersOf(context, id))),
    ...rowsNaming(join(home, 'sessions', 'session_search.sqlite'), ['session_docs.session_id'], ids),
    ...findPaths(home, 'sessions', /./, 'prompt_history.jsonl').map(
      (path): Artifact => ({ kind: 'lines', path, matches: isOurPrompt }),
    ),
    { kind: 'lines', path: logPath(home), matches: (line) => ids.some((id) => line.includes(id)) },
    ...memoryArtifacts(context, ids),
  ];
}
