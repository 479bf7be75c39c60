import { basename, join } from 'node:path';
import {
  type Artifact,
  findPaths,
  parseJson,
  pathArtifacts,
  queryDatabase,
  readText,
  type SessionContext,
} from '@multi-agent-mux/core/adapter';
import { databasePath, stateFolder, userDatabase } from './home.js';
import { isSpoken } from './transcript.js';

interface HistoryLine {
  input: string;
  parts: { type: string; text: string; source: { text: { value: string } } }[];
}

const inList = 'IN (SELECT value FROM json_each(?))';

const withSubAgents = `
  WITH RECURSIVE family(id) AS (
    SELECT value FROM json_each(?) UNION SELECT session.id FROM session JOIN family ON parent_id = family.id
  ) SELECT id AS value FROM family`;

const prompts = `
  SELECT part.data ->> 'text' AS value FROM message JOIN part ON part.message_id = message.id
  WHERE message.data ->> 'role' = 'user' AND ${isSpoken} AND message.session_id`;

const toolOutputs = `
  SELECT data ->> '$.state.metadata.outputPath' AS value FROM part WHERE value IS NOT NULL AND session_id`;

const column = (database: string, sql: string, ids: readonly string[]) =>
  queryDatabase<{ value: string }>(database, sql, JSON.stringify(ids)).map(({ value }) => value);

const squeeze = (text: string) => text.replace(/\s+/g, '');

/** What `select` finds in these conversations and in none of the user's others, such as the origin of a fork. */
function oursAlone(context: SessionContext, select: string, ids: string[], key: (value: string) => string) {
  const ours = new Set(column(databasePath(context), `${select} ${inList}`, ids).map((value) => key(value)));
  if (ours.size > 0)
    for (const value of column(userDatabase(context), `${select} NOT ${inList}`, ids)) ours.delete(key(value));
  return ours;
}

/** The prompt of a history line, with its pastes unfolded. */
function promptOf(line: string): string {
  const { input = '', parts = [] } = parseJson<HistoryLine>(line) ?? {};
  return parts.reduce(
    (prompt, { type, text = '', source }) =>
      type === 'text' && source?.text?.value ? prompt.replace(source.text.value, () => text) : prompt,
    input,
  );
}

/** Shell commands are logged under the process's `run` with no id, so a run that served only these ids goes whole. */
function logLines(path: string, ids: readonly string[]): Artifact {
  const runOf = (line: string) => /\brun=(\w+)/.exec(line)?.[1];
  const idsIn = (line: string): string[] => line.match(/\bses_\w+/g) ?? [];
  const isOursAlone = new Map<string | undefined, boolean>([[undefined, false]]);
  for (const line of readText(path)?.split('\n') ?? []) {
    for (const id of idsIn(line))
      isOursAlone.set(runOf(line), ids.includes(id) && isOursAlone.get(runOf(line)) !== false);
  }
  return {
    kind: 'lines',
    path,
    matches: (line) => isOursAlone.get(runOf(line)) || idsIn(line).some((id) => ids.includes(id)),
  };
}

function inDatabase(context: SessionContext, ids: readonly string[], family: string[]): Artifact[] {
  const database = databasePath(context);
  // A root's database goes with the root, but only OpenCode can withdraw what `/share` has published.
  const stored = `SELECT id AS value FROM session WHERE id ${inList}${context.root ? ' AND share_url IS NOT NULL' : ''}`;
  const commands = column(database, stored, ids).map(
    (id): Artifact => ({ kind: 'command', args: ['session', 'delete', id], env: { OPENCODE_DB: database } }),
  );
  if (context.root) return commands;
  const params = [JSON.stringify(family)];
  // Messages, parts and events follow these two by their foreign keys.
  return [
    ...commands,
    { kind: 'rows', database, table: 'session', where: `id ${inList}`, params },
    { kind: 'rows', database, table: 'event_sequence', where: `aggregate_id ${inList}`, params },
  ];
}

export function purgeArtifacts(context: SessionContext, ids: readonly string[]): Artifact[] {
  const { env, root, realHome } = context;
  // A root also holds the conversations of nested runs.
  const others = root
    ? column(databasePath(context), `SELECT id AS value FROM session WHERE id NOT ${inList}`, ids)
    : [];
  const family = [...new Set([...ids, ...others, ...column(databasePath(context), withSubAgents, ids)])];
  const said = oursAlone(context, prompts, family, squeeze);
  const files = [
    ...[...oursAlone(context, toolOutputs, family, basename)]
      .filter((name) => name.startsWith('tool_'))
      .flatMap((name) => findPaths(realHome, 'tool-output', name)),
    ...family.flatMap((id) => findPaths(realHome, 'storage', 'session_diff', `${id}.json`)),
  ];
  return [
    ...inDatabase(context, ids, family),
    ...pathArtifacts(files),
    ...findPaths(realHome, 'log', /\.log$/).map((path) => logLines(path, family)),
    {
      kind: 'lines',
      path: join(stateFolder(env), 'prompt-history.jsonl'),
      matches: (line) => said.has(squeeze(promptOf(line))),
    },
  ];
}
