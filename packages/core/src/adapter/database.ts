import { existsSync } from 'node:fs';
import { messageOf } from '../platform/errors.js';
import { withDatabase } from '../platform/sqlite.js';

/** Runs one query on an agent's SQLite database, read-only. A file or table that does not exist yet has no rows. */
export function queryDatabase<Row>(path: string, sql: string, ...params: unknown[]): Row[] {
  if (!existsSync(path)) return [];
  try {
    return withDatabase(path, { readonly: true }, (database) => database.prepare<unknown[], Row>(sql).all(...params));
  } catch (error) {
    if (messageOf(error).startsWith('no such table')) return [];
    throw error;
  }
}
