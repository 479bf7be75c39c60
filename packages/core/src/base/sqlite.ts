import { createRequire } from 'node:module';
import type Sqlite from 'better-sqlite3';

export type Database = Sqlite.Database;

/** The native module is loaded at first use, so that importing the adapter contract stays cheap. */
export function openDatabase(path: string, options?: Sqlite.Options): Database {
  const Driver: typeof Sqlite = createRequire(import.meta.url)('better-sqlite3');
  return new Driver(path, options);
}

export function withDatabase<T>(path: string, options: Sqlite.Options, use: (database: Database) => T): T {
  const database = openDatabase(path, options);
  try {
    return use(database);
  } finally {
    database.close();
  }
}
