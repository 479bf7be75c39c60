import { createHash } from 'node:crypto';
import { join } from 'node:path';
import {
  type Artifact,
  findPaths,
  parseJson,
  pathArtifacts,
  queryDatabase,
  rowsNaming,
  type SessionContext,
} from '@multi-agent-mux/core/adapter';
import { sessionsDatabase } from './store.js';
import { inputHistoryPath, promptsOf } from './transcript.js';

interface Stored {
  id: string;
  cwd: string;
  team: string | null;
}

const checkpointKey = ({ cwd, id }: Stored) => createHash('sha256').update(`${cwd}\0${id}`).digest('hex').slice(0, 32);

const unspaced = (text: string) => text.replace(/\s/g, '');

/** The input history names no conversation, so its lines are known by their text. Of a folded paste it keeps the start. */
function isAmong(prompts: string[], remembered: string): boolean {
  const start = /^\[(.+?)(?:\.\.\.)? Pasted \+\d+ lines?/s.exec(remembered)?.[1];
  return prompts.some((prompt) => prompt === unspaced(remembered) || (start && prompt.startsWith(unspaced(start))));
}

function inSharedHome(context: SessionContext, ids: readonly string[]): Artifact[] {
  const { home } = context;
  const all = queryDatabase<Stored>(
    sessionsDatabase(home),
    'SELECT session_id AS id, cwd, team_name AS team FROM sessions WHERE is_subagent = 0',
  );
  const stored = all.filter(({ id }) => ids.includes(id));
  const keptTeams = new Set(all.filter(({ id }) => !ids.includes(id)).map(({ team }) => team));
  const teams = stored.flatMap(({ team }) => (team && !keptTeams.has(team) ? team : []));
  const prompts = ids.flatMap((id) => promptsOf(context, id)).map(unspaced);
  const paths = [
    ...ids.map((id) => join(home, 'sessions', id)),
    // A row keeps the folder that it began in, and the checkout may have moved since.
    ...stored
      .flatMap((row) => [row, { ...row, cwd: context.cwd }])
      .map((row) => join(home, 'checkpoint-scratch', checkpointKey(row))),
    ...[...ids, ...teams].filter((name) => /^\w[\w-]*$/.test(name)).map((name) => join(home, 'teams', name)),
  ];
  return [
    // `history` ignores --data-dir.
    ...stored.map(
      ({ id }): Artifact => ({
        kind: 'command',
        args: ['history', 'delete', '--session-id', id],
        env: { CLINE_DATA_DIR: home },
      }),
    ),
    {
      kind: 'lines',
      path: inputHistoryPath(home),
      matches: (line) => isAmong(prompts, parseJson<{ prompt: string }>(line)?.prompt ?? ''),
    },
    ...pathArtifacts(paths),
    ...findPaths(home, 'db', /\.db$/).flatMap((database) => [
      ...rowsNaming(database, ['session_id', 'parent_session_id', 'root_session_id'], ids),
      ...rowsNaming(database, ['team_name'], [...ids, ...teams]),
    ]),
    ...findPaths(home, 'logs', /\.(log|jsonl)$/).map(
      (path): Artifact => ({ kind: 'lines', path, matches: (line) => ids.some((id) => line.includes(`"${id}"`)) }),
    ),
  ];
}

export function purgeArtifacts(context: SessionContext, ids: readonly string[]): Artifact[] {
  return [
    ...ids.map((id): Artifact => ({ kind: 'gitRefs', prefix: `refs/cline/checkpoints/${id}/` })),
    ...(context.root ? [] : inSharedHome(context, ids)),
  ];
}
