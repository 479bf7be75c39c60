import { existsSync, rmSync } from 'node:fs';
import { Deadline } from '../../platform/deadline.js';
import { MamError } from '../../platform/errors.js';
import { waitForLock, withLock } from '../../platform/lock.js';
import { distrustBackup, hasUnsavedSessions, isBackupBehind, markSaved, saveBackup } from '../../store/backup.js';
import type { Context } from './context.js';

const erasureFact = 'erasure';

/** Until `publish` has dealt with them, the write-ahead log and the backup hold the text that was just deleted. */
export function noteErasure({ registry }: Context): void {
  registry.setFact(erasureFact, crypto.randomUUID());
}

export const isErasureUnfinished = ({ registry }: Context) => registry.fact(erasureFact) !== undefined;

/** Empties the write-ahead log. Gives false if a reader is in the way: waiting for one would hold up every writer. */
export function emptyWriteAheadLog({ registry: { store } }: Context): boolean {
  const patience = store.database.pragma('busy_timeout', { simple: true });
  store.database.pragma('busy_timeout = 0');
  try {
    return store.get<{ busy: number }>('PRAGMA wal_checkpoint(TRUNCATE)')?.busy === 0;
  } finally {
    store.database.pragma(`busy_timeout = ${patience}`);
  }
}

async function save(context: Context, isBehind: () => boolean): Promise<void> {
  const { registry, paths } = context;
  const lock = await waitForLock(paths.lock('publish'), new Deadline(30, context.clock));
  if (!lock) throw new MamError('timeout', 'Another command is still writing the backup.', 'Run `mam doctor --fix`.');
  await withLock(lock, async () => {
    if (!isBehind()) return;
    const saved = saveBackup(registry, paths.backup);
    if (hasUnsavedSessions(registry, saved) || !existsSync(paths.mirror))
      (await import('../../store/mirror.js')).writeMirror(paths.mirror, registry.sessions.withoutStoppedWorkers());
    markSaved(registry, saved);
  });
}

/**
 * Brings the backup and the YAML mirror up to date, and finishes an erasure. What is left to do is recorded in the
 * registry, so if this fails or is killed, the next command catches up.
 */
export async function publish(context: Context, { everyChange = false } = {}): Promise<void> {
  const registry = context.usedRegistry;
  if (!registry) return;
  const erasure = registry.fact(erasureFact);
  const isBehind = () => isBackupBehind(registry, context.paths.backup, everyChange || erasure !== undefined);
  if (isBehind()) await save(context, isBehind);
  if (erasure && emptyWriteAheadLog(context)) registry.removeFact(erasureFact, erasure);
}

/** Writes the backup and the mirror whole, whatever state they are in. */
export function publishAnew(context: Context): Promise<void> {
  distrustBackup(context.registry);
  rmSync(context.paths.mirror, { force: true });
  return publish(context);
}
