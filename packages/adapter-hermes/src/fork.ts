import { randomBytes } from 'node:crypto';
import { copyOfRows, type Fork, type SessionContext, type SetupStep } from '@multi-agent-mux/core/adapter';
import { databasePath, isSubAgent, query } from './store.js';

export function fork(context: SessionContext, source: SessionContext, original: string): Fork {
  const { home, root, cwd } = context;
  const id = `${new Date().toISOString().slice(0, 19).replace(/[-:]/g, '').replace('T', '_')}_${randomBytes(3).toString('hex')}`;
  const between = { from: databasePath(source), to: databasePath(context), id: original };
  // No two conversations can have one title.
  const changes = { id, cwd, title: null, parent_session_id: null, ended_at: null, end_reason: null };
  // Any command makes the database in a new root.
  const makeDatabase: SetupStep[] = root
    ? [{ kind: 'command', args: ['sessions', 'list'], env: { HERMES_HOME: home } }]
    : [];
  return {
    id,
    setup: [
      ...makeDatabase,
      copyOfRows({ ...between, table: 'sessions', where: 'id = ?', changes }),
      copyOfRows({ ...between, table: 'messages', where: 'session_id = ?', changes: { id: null, session_id: id } }),
    ],
  };
}

export function conversationsIn(context: SessionContext): string[] {
  const rows = query<{ id: string; cwd?: string }>(
    context,
    `SELECT * FROM sessions WHERE NOT ${isSubAgent} ORDER BY started_at`,
  );
  return rows.flatMap(({ id, cwd }) => (cwd === context.cwd ? id : []));
}
