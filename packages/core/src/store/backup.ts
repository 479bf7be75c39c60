import { existsSync, renameSync, rmSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { systemCode } from '../platform/errors.js';
import type { Database } from '../platform/sqlite.js';
import { withDatabase } from '../platform/sqlite.js';
import type { SessionTables } from './registry.js';
import { inList } from './store.js';

// The backup is a copy of the registry that is brought up to date row by row: triggers note each changed row in the
// table `unsaved`. After each save both files hold the same random stamp. If they do not, the backup is made anew.

const stampFact = 'backup';

/** Changes to these tables come with every message, so they are left to the monitor, or to the next other change. */
const busyTables = ['envelopes', 'events'];

/** Whether the backup lacks a change to a session, a conversation, a job or a reset, or with `ofAnyKind` any change. */
export function isBackupBehind(registry: SessionTables, backup: string, ofAnyKind = false): boolean {
  const sql = `SELECT 1 FROM unsaved WHERE tableName NOT ${inList} LIMIT 1`;
  return (
    Boolean(registry.store.get(sql, ofAnyKind ? [] : busyTables)) || !registry.fact(stampFact) || !existsSync(backup)
  );
}

/** A save that the backup has, and that the registry has yet to note. */
export interface Save {
  stamp: string;
  lastChange: number;
}

export function hasUnsavedSessions({ store }: SessionTables, { lastChange }: Save): boolean {
  return Boolean(
    store.get(`SELECT 1 FROM unsaved WHERE tableName IN ('sessions', 'conversations') AND seq <= ?`, lastChange),
  );
}

const lastUnsavedIn = (database: Database, schema: string) =>
  database.prepare(`SELECT coalesce(max(seq), 0) FROM ${schema}.unsaved`).pluck().get() as number;

const writeStamp = (database: Database, stamp: string) =>
  database.prepare('INSERT OR REPLACE INTO main.facts VALUES (?, ?)').run(stampFact, stamp);

/** Copies the changed rows. Gives the last change that it copied, or `undefined` if this is no backup to build on. */
function copyChanges(database: Database, stamp: string): number | undefined {
  const identityOf = (schema: string) => [
    database.pragma(`${schema}.user_version`, { simple: true }),
    database.prepare(`SELECT value FROM ${schema}.facts WHERE name = ?`).pluck().get(stampFact),
  ];
  const hasTriggers = database.prepare(`SELECT 1 FROM main.sqlite_schema WHERE type = 'trigger'`).get();
  if (hasTriggers || !isDeepStrictEqual(identityOf('main'), identityOf('live'))) return undefined;

  for (const table of database.prepare('SELECT DISTINCT tableName FROM live.unsaved').pluck().all()) {
    const columns = database
      .prepare(`SELECT group_concat('"' || name || '"') FROM pragma_table_info(?)`)
      .pluck()
      .get(table);
    const changed = `WHERE rowid IN (SELECT row FROM live.unsaved WHERE tableName = '${table}')`;
    database.exec(`DELETE FROM main.${table} ${changed}`);
    database.exec(
      `INSERT INTO main.${table} (rowid, ${columns}) SELECT rowid, ${columns} FROM live.${table} ${changed}`,
    );
  }
  database.exec('DELETE FROM main.facts; INSERT INTO main.facts SELECT * FROM live.facts');
  writeStamp(database, stamp);
  return lastUnsavedIn(database, 'live');
}

function updateBackup({ store }: SessionTables, backup: string, stamp: string): number | undefined {
  if (!existsSync(backup)) return undefined;
  try {
    return withDatabase(backup, { timeout: 0 }, (database) => {
      database.exec('PRAGMA foreign_keys = OFF; PRAGMA secure_delete = ON');
      database.prepare('ATTACH ? AS live').run(store.database.name);
      // One transaction reads the registry as it is at one moment, and holds up none of its writers.
      return database.transaction(copyChanges)(database, stamp);
    });
  } catch (error) {
    // A backup that is damaged or empty, or that someone is reading, is replaced.
    if (/^SQLITE_(CORRUPT|NOTADB|BUSY|ERROR|CONSTRAINT)/.test(systemCode(error) ?? '')) return undefined;
    throw error;
  }
}

function replaceBackup({ store }: SessionTables, backup: string, stamp: string): number {
  const fresh = `${backup}.new`;
  for (const leftover of [fresh, `${fresh}-journal`]) rmSync(leftover, { force: true });
  store.run('VACUUM INTO ?', fresh);
  const prepare = (database: Database) => {
    const last = lastUnsavedIn(database, 'main');
    // The registry's triggers would refuse rows that are copied in, so they are put aside until a restore.
    database.exec(`CREATE TABLE droppedTriggers AS SELECT name, sql FROM sqlite_schema WHERE type = 'trigger'`);
    for (const name of database.prepare('SELECT name FROM droppedTriggers').pluck().all())
      database.exec(`DROP TRIGGER "${name}"`);
    database.exec('DELETE FROM unsaved');
    writeStamp(database, stamp);
    return last;
  };
  const last = withDatabase(fresh, {}, (database) => database.transaction(prepare)(database));
  rmSync(`${backup}-journal`, { force: true });
  renameSync(fresh, backup);
  return last;
}

/** Brings the backup up to date. The caller makes sure that nobody else is doing so, and then calls `markSaved`. */
export function saveBackup(registry: SessionTables, backup: string): Save {
  const stamp = crypto.randomUUID();
  return { stamp, lastChange: updateBackup(registry, backup, stamp) ?? replaceBackup(registry, backup, stamp) };
}

export function markSaved(registry: SessionTables, { stamp, lastChange }: Save): void {
  registry.transaction(() => {
    registry.store.run('DELETE FROM unsaved WHERE seq <= ?', lastChange);
    registry.setFact(stampFact, stamp);
  });
}

/** Makes the next save a whole one. */
export function distrustBackup({ store }: SessionTables): void {
  store.run('DELETE FROM facts WHERE name = ?', stampFact);
}

/** Writes a registry with the backup's contents to `path`. It may be of an older format, which opening it migrates. */
export function registryFromBackup(backup: string, path: string): void {
  for (const suffix of ['', '-wal', '-shm', '-journal']) rmSync(path + suffix, { force: true });
  withDatabase(backup, { fileMustExist: true }, (database) => database.prepare('VACUUM INTO ?').run(path));
  withDatabase(path, {}, (database) => {
    database.prepare('DELETE FROM facts WHERE name = ?').run(stampFact);
    if (!database.prepare(`SELECT 1 FROM sqlite_schema WHERE name = 'droppedTriggers'`).get()) return;
    const triggers = database.prepare('SELECT sql FROM droppedTriggers').pluck().all();
    database.exec(`BEGIN; ${triggers.join(';')}; DROP TABLE droppedTriggers; COMMIT`);
  });
}
