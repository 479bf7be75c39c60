import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { type Fork, queryDatabase, type SessionContext } from '@multi-agent-mux/core/adapter';
import { databasePath } from './home.js';

interface Row {
  id: string;
  message_id: string;
  data: string;
}

/** Writes what `opencode export` would, under new ids, and has OpenCode import it. That also makes a new root's database. */
export function fork(context: SessionContext, source: SessionContext, original: string): Fork {
  const select = <T>(sql: string) => queryDatabase<T>(databasePath(source), sql, original);
  const [row] = select<Record<string, string>>('SELECT * FROM session WHERE id = ?');
  const [messages, parts] = ['message', 'part'].map((table) =>
    select<Row>(`SELECT * FROM ${table} WHERE session_id = ? ORDER BY id`),
  ) as [Row[], Row[]];
  // OpenCode orders by the start of an id, which is its time. The end is random.
  const ending = randomBytes(4).toString('hex');
  const renamed = new Map(
    [original, ...[...messages, ...parts].map(({ id }) => id)].map((id) => [id, id.slice(0, -ending.length) + ending]),
  );
  const documentOf = ({ id, data }: Row) => ({ ...JSON.parse(data), id, sessionID: original });
  const byMessage = new Map(
    messages.map((message) => [message.id, { info: documentOf(message), parts: [] as object[] }]),
  );
  for (const part of parts)
    byMessage.get(part.message_id)?.parts.push({ ...documentOf(part), messageID: part.message_id });

  const { slug, project_id: projectID, title, version } = row ?? {};
  const info = {
    id: original,
    slug,
    projectID,
    directory: context.cwd,
    title,
    version,
    time: { created: Date.now(), updated: Date.now() },
  };
  const exported = JSON.stringify(
    { info, messages: [...byMessage.values()] },
    (_, value) => renamed.get(value) ?? value,
  );
  const env = context.root ? { OPENCODE_DB: databasePath(context) } : {};
  return {
    id: renamed.get(original) as string,
    files: { 'fork.json': exported },
    setup: [{ kind: 'command', args: ['import', join(context.runDir, 'fork.json')], env }],
  };
}

export function conversationsIn(context: SessionContext): string[] {
  const sql = 'SELECT id FROM session WHERE directory = ? AND parent_id IS NULL ORDER BY time_created';
  return queryDatabase<{ id: string }>(databasePath(context), sql, context.cwd).map(({ id }) => id);
}
