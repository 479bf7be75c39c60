import { join } from 'node:path';
import {
  copyOfRows,
  type Fork,
  readJson,
  readText,
  type SessionContext,
  type SetupStep,
  withId,
} from '@multi-agent-mux/core/adapter';
import { rowsWhere, sessionsDatabase } from './store.js';
import { messagesPath } from './transcript.js';

export function fork({ home, cwd, root }: SessionContext, source: SessionContext, original: string): Fork {
  const id = crypto.randomUUID();
  const fileOf = (where: string, name: string, kind: string) => join(where, 'sessions', name, `${name}${kind}.json`);
  // The team and the checkpoints are the original's, and go when that is purged.
  const own = {
    session_id: id,
    cwd,
    workspace_root: cwd,
    team_name: `team-${id.slice(0, 8)}`,
    status: 'completed',
    messages_path: messagesPath(home, id),
  };
  const manifest = { ...readJson<object>(fileOf(source.home, original, '')), ...own, metadata: {} };
  const copies = ['.messages', '.compaction'].flatMap((kind): SetupStep[] => {
    const text = readText(fileOf(source.home, original, kind));
    return text === undefined
      ? []
      : [{ kind: 'file', path: fileOf(home, id, kind), content: withId(text, original, id) }];
  });
  const changes = { ...own, pid: 0, ended_at: new Date().toISOString(), metadata_json: '{}' };
  // Any command makes the database in a new root.
  const makeDatabase: SetupStep[] = root
    ? [{ kind: 'command', args: ['history', '--json'], env: { CLINE_DATA_DIR: home } }]
    : [];
  return {
    id,
    setup: [
      ...makeDatabase,
      copyOfRows({
        from: sessionsDatabase(source.home),
        to: sessionsDatabase(home),
        table: 'sessions',
        where: 'session_id = ?',
        id: original,
        changes,
      }),
      { kind: 'file', path: fileOf(home, id, ''), content: JSON.stringify(manifest) },
      ...copies,
    ],
  };
}

export const conversationsIn = (context: SessionContext) =>
  rowsWhere(context, 'cwd = ?', context.cwd).map(({ id }) => id);
