import { lstatSync } from 'node:fs';
import { basename, join } from 'node:path';
import {
  type Artifact,
  findPaths,
  pathArtifacts,
  readText,
  rowsNaming,
  type SessionContext,
} from '@multi-agent-mux/core/adapter';
import { databasePath, isSubAgent, query, sessionRow } from './store.js';

const inList = 'IN (SELECT value FROM json_each(?))';

const withSubAgents = `
  WITH RECURSIVE family(id) AS (
    SELECT value FROM json_each(?)
    UNION SELECT sessions.id FROM sessions JOIN family ON parent_session_id = family.id WHERE ${isSubAgent}
  ) SELECT id AS value FROM family`;

const values = (context: SessionContext, sql: string, ids: readonly string[]) =>
  query<{ value: string }>(context, sql, JSON.stringify(ids)).map(({ value }) => value);

const squeeze = (text = '') => text.replace(/\s+/g, '');
const mentioning = (ids: readonly string[]) => (text: string | undefined) => ids.some((id) => text?.includes(id));

function inDatabase(context: SessionContext, ids: readonly string[], family: string[]): Artifact[] {
  const database = databasePath(context);
  const rows = (table: string, where: string): Artifact => ({
    kind: 'rows',
    database,
    table,
    where,
    params: [JSON.stringify(family)],
  });
  return [
    ...ids
      .filter((id) => sessionRow(context, id))
      .map(
        (id): Artifact => ({
          kind: 'command',
          args: ['sessions', 'delete', id, '--yes'],
          env: { HERMES_HOME: context.home },
        }),
      ),
    ...rowsNaming(
      database,
      ['session_id', 'origin_session', 'async_delegations.parent_session_id', 'conversation_id'],
      family,
    ),
    // Such as `goal:<id>`.
    rows('state_meta', `substr(key, instr(key, ':') + 1) ${inList}`),
    rows('sessions', `id ${inList}`),
  ];
}

/** The input history and long pastes carry no id. They are known by a text that no other conversation has. */
function typedText(context: SessionContext, family: string[]): Artifact[] {
  const prompts = `SELECT content AS value FROM messages WHERE role = 'user' AND content != '' AND session_id`;
  const ours = new Set(values(context, `${prompts} ${inList}`, family).map(squeeze));
  const theirs = new Set(values(context, `${prompts} NOT ${inList}`, family).map(squeeze));
  const isIn = (said: Set<string>, text: string) => [...said].some((prompt) => prompt.includes(text));
  const pastes = findPaths(context.home, 'pastes', /\.txt$/).filter((path) => {
    const text = squeeze(readText(path));
    return text && isIn(ours, text) && !isIn(theirs, text);
  });
  const isOurs = (entry: string) => {
    const text = squeeze(entry.replace(/^#.*|^\+/gm, ''));
    return (ours.has(text) && !theirs.has(text)) || pastes.some((path) => entry.includes(basename(path)));
  };
  return [
    {
      kind: 'edit',
      path: join(context.home, '.hermes_history'),
      edit: (text) => text.replace(/\n# .*\n(?:\+[^\n]*\n)+/g, (entry) => (isOurs(entry) ? '' : entry)),
    },
    ...pathArtifacts(pastes),
  ];
}

function inSharedHome(context: SessionContext, ids: readonly string[]): Artifact[] {
  const { home } = context;
  const family = [...new Set([...ids, ...values(context, withSubAgents, ids)])];
  const mentionsOne = mentioning(family);
  const residuals = (paths: string[], reason: string) =>
    paths.map((path): Artifact => ({ kind: 'residual', path, reason }));
  return [
    ...inDatabase(context, ids, family),
    ...typedText(context, family),
    ...pathArtifacts(findPaths(home, /^(sessions|moa-traces)$/, /./).filter((path) => mentionsOne(basename(path)))),
    ...pathArtifacts(findPaths(home, 'terminal-sessions', /^tty-/).filter((path) => mentionsOne(readText(path)))),
    ...pathArtifacts(
      values(context, `SELECT delegation_id AS value FROM async_delegations WHERE parent_session_id ${inList}`, family)
        .filter((name) => /^\w+$/.test(name))
        .flatMap((name) => findPaths(home, 'cache', 'delegation', 'live', name)),
    ),
    ...findPaths(home, 'logs', /\.log(\.\d+)?$/).map(
      (path): Artifact => ({ kind: 'lines', path, matches: mentionsOne }),
    ),
    ...residuals(findPaths(home, 'memories', /\.md$/), "Hermes's memory is shared, and names no conversation; edit it"),
    ...residuals(findPaths(home, 'interrupt_debug.log'), 'it quotes each message that interrupted a turn, with no id'),
  ];
}

export function purgeArtifacts(context: SessionContext, ids: readonly string[]): Artifact[] {
  // A killed Hermes leaves the dump of its shell's variables behind, keys included.
  const snapshots = findPaths(context.env.TMPDIR || '/tmp', /^hermes-snap-\w+\.sh$/).filter(
    (path) => isOwnFile(path) && mentioning(ids)(readText(path)),
  );
  return [...(context.root ? [] : inSharedHome(context, ids)), ...pathArtifacts(snapshots)];
}

const isOwnFile = (path: string) => lstatSync(path, { throwIfNoEntry: false })?.uid === process.getuid?.();
