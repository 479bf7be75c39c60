import { join } from 'node:path';
import {
  type Artifact,
  findPaths,
  pathArtifacts,
  queryDatabase,
  type SessionContext,
} from '@multi-agent-mux/core/adapter';

const ofSessions = 'session_id IN (SELECT value FROM json_each(?))';
const ofJobs = `job_id IN (SELECT job_id FROM capture_jobs WHERE ${ofSessions})`;

/** Rows go before those that they refer to. */
const stateTables = {
  capture_observation_files: ofJobs,
  capture_outcomes: ofJobs,
  capture_jobs: ofSessions,
  capture_sessions: ofSessions,
};

/** A note is named after the conversation that it was taken from, in the inbox and in the archive alike. */
function inScope(scope: string, ids: readonly string[]) {
  const named = new RegExp(`^(${ids.join('|')})__`);
  const notes = [...findPaths(scope, 'observations', /./, named), ...findPaths(scope, 'archive', /./, named)];
  const params = [JSON.stringify(ids)];
  const state = join(scope, 'memory_state.sqlite');
  const artifacts: Artifact[] = [
    ...pathArtifacts(notes),
    { kind: 'lines', path: join(scope, 'MEMORY.md'), matches: (line) => ids.some((id) => line.includes(id)) },
    {
      kind: 'rows',
      database: join(scope, 'index.sqlite'),
      table: 'chunks',
      where: 'EXISTS (SELECT 1 FROM json_each(?) WHERE instr(chunks.path, value))',
      params,
    },
    ...Object.entries(stateTables).map(
      ([table, where]): Artifact => ({ kind: 'rows', database: state, table, where, params }),
    ),
  ];
  const wasUsed =
    notes.length > 0 ||
    queryDatabase(state, `SELECT 1 FROM capture_sessions WHERE ${ofSessions}`, ...params).length > 0;
  return { scope, artifacts, wasUsed };
}

/** Notes named by id go. What grok has merged into its topics names no conversation, and stays. */
export function memoryArtifacts({ home, cwd }: SessionContext, ids: readonly string[]): Artifact[] {
  const workspaces = findPaths(home, 'memory-v2', 'workspaces', /./).map((scope) => inScope(scope, ids));
  const used = workspaces.flatMap(({ scope, wasUsed }) => (wasUsed ? scope : []));
  // A workspace's folder is named by a hash, so without a note to point at one, all of them are reported.
  const staying = used.length > 0 ? used : findPaths(home, 'memory-v2', 'workspaces');
  const reason = `grok shares this memory among a workspace's conversations; to clear it for all, run \`grok memory clear --workspace\` in ${cwd}`;
  return [
    ...[...workspaces, inScope(join(home, 'memory-v2', 'global'), ids)].flatMap(({ artifacts }) => artifacts),
    ...[...staying, ...findPaths(home, 'memory')].map((path): Artifact => ({ kind: 'residual', path, reason })),
  ];
}
