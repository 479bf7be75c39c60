import { existsSync } from 'node:fs';
import { MamError, messageOf, systemCode } from '../platform/errors.js';
import type { Database } from '../platform/sqlite.js';
import { openDatabase } from '../platform/sqlite.js';
import { applicationId, migrations } from './migrations.js';

const busyTimeoutMs = 30_000;

/** The number of migrations applied. It only reads, so a file that is refused stays untouched. */
function versionOf(database: Database): number {
  const [id, version, tables] = database
    .prepare(
      `SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
       FROM pragma_application_id, pragma_user_version`,
    )
    .raw()
    .get() as [number, number, number];
  if (id !== applicationId && (id !== 0 || tables > 0 || version > 0)) {
    throw new MamError('registry-unusable', `${database.name} belongs to another program.`, 'Move that file away.');
  }
  if (version > migrations.length) {
    const message = `${database.name} has format ${version}, and this mam reads up to ${migrations.length}.`;
    throw new MamError('registry-unusable', message, 'Upgrade mam.');
  }
  return version;
}

function migrate(database: Database): void {
  // Switching to WAL does not wait for a busy database, as other statements do.
  const giveUpAt = Date.now() + busyTimeoutMs;
  for (;;) {
    try {
      database.pragma('journal_mode = WAL');
      break;
    } catch (error) {
      if (systemCode(error) !== 'SQLITE_BUSY' || Date.now() > giveUpAt) throw error;
    }
  }
  const apply = database.transaction(() => {
    // Asked again under the write lock: another process may have just done this.
    for (const step of migrations.slice(versionOf(database)))
      if (typeof step === 'string') database.exec(step);
      else step(database);
    database.exec(`PRAGMA application_id = ${applicationId}; PRAGMA user_version = ${migrations.length}`);
  });
  apply.immediate();
}

export function openRegistryFile(path: string, backup: string): Database {
  let database: Database | undefined;
  try {
    database = openDatabase(path, { timeout: busyTimeoutMs });

    const version = versionOf(database);
    if (version === 0 && existsSync(backup) && versionOf(database) === 0) {
      throw new MamError(
        'registry-unusable',
        `${path} is lost or empty.`,
        'Restore its backup with `mam doctor --fix`.',
      );
    }
    if (version < migrations.length) migrate(database);
    // A claim must survive a power cut, and a purged message must not survive in a free page.
    database.exec('PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON');
    return database;
  } catch (error) {
    database?.close();
    if (MamError.is(error)) throw error;
    const { code, hint } = MamError.from(error);
    throw new MamError(code, `Could not open ${path}: ${messageOf(error)}.`, hint, { cause: error });
  }
}
