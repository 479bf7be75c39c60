import { createRequire } from 'node:module';
import type Sqlite from 'better-sqlite3';

export type Database = Sqlite.Database;

let nativeBinding: string | undefined;

/**
 * The driver is loaded at first use, so that importing the adapter contract stays cheap. Its JavaScript is bundled,
 * which saves a tenth of a `mam list`. That must match its installed binary, so package.json names an exact version.
 */
export function openDatabase(path: string, options?: Sqlite.Options): Database {
  const Driver: typeof Sqlite = require('better-sqlite3');
  nativeBinding ??= createRequire(import.meta.url).resolve('better-sqlite3/build/Release/better_sqlite3.node');
  return new Driver(path, { ...options, nativeBinding });
}

export function withDatabase<T>(path: string, options: Sqlite.Options, use: (database: Database) => T): T {
  const database = openDatabase(path, options);
  try {
    return use(database);
  } finally {
    database.close();
  }
}
