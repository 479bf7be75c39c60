import { createRequire } from 'node:module';
import type Sqlite from 'better-sqlite3';

export type Database = Sqlite.Database;

type Driver = (path: string, options?: Sqlite.Options) => Database;

/**
 * Version 13 of the driver comes compiled for every Node from 22 on. Version 12 is for Node 20: compiled under some
 * releases of Node 24 it aborts the process, and it has to be compiled again after each upgrade of Node.
 */
function loadDriver(): Driver {
  const requireInstalled = createRequire(import.meta.url);
  if (Number.parseInt(process.versions.node, 10) >= 22) return requireInstalled('better-sqlite3-13');
  // Its JavaScript is bundled, which saves a tenth of a `mam list`. That must match the binary, so its version is exact.
  const Bundled: typeof Sqlite = require('better-sqlite3');
  const nativeBinding = requireInstalled.resolve('better-sqlite3/build/Release/better_sqlite3.node');
  return (path, options) => new Bundled(path, { ...options, nativeBinding });
}

let driver: Driver | undefined;

/** The driver is loaded at first use, so that importing the adapter contract stays cheap. */
export function openDatabase(path: string, options?: Sqlite.Options): Database {
  driver ??= loadDriver();
  return driver(path, options);
}

export function withDatabase<T>(path: string, options: Sqlite.Options, use: (database: Database) => T): T {
  const database = openDatabase(path, options);
  try {
    return use(database);
  } finally {
    database.close();
  }
}
