import { copyFileSync, existsSync, renameSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { listNames } from '../adapter/files.js';
import { MamError, messageOf, systemCode, unlessMissing } from '../base/errors.js';
import { withDatabase } from '../base/sqlite.js';
import type { Context } from '../context/context.js';
import { endJob } from '../ledger/job-outcomes.js';
import { protectStateDir } from '../system/state-dir.js';
import { about, type DoctorOptions, type Finding } from './finding.js';

/** More than any launches that the backup can have missed, so that no generation repeats. */
const generationMargin = 1000;

const restored = 'the registry was restored from its backup';

/** What is wrong with the file's bytes, as opposed to its owner, version or permissions. */
function damageOf(context: Context): string | undefined {
  const { registry, backup } = context.paths;
  if (existsSync(backup) && !unlessMissing(() => statSync(registry).size)) return 'it is lost or empty';
  try {
    const verdict = context.registry.store.database.pragma('quick_check(1)', { simple: true });
    return verdict === 'ok' ? undefined : String(verdict);
  } catch (error) {
    const cause = MamError.is(error) ? error.cause : error;
    if (/^SQLITE_(CORRUPT|NOTADB)/.test(systemCode(cause) ?? '')) return messageOf(cause);
    throw error;
  }
}

function restore(context: Context): string {
  const { registry, backup } = context.paths;
  context.close();
  const madeAt = statSync(backup).mtime.toISOString();
  const fresh = `${registry}.restored`;
  copyFileSync(backup, fresh);
  withDatabase(fresh, {}, (database) => {
    database.exec(`UPDATE generations SET generation = generation + ${generationMargin}`);
    // They may have been typed since the backup was made.
    database.exec(
      `UPDATE envelopes SET state = 'unconfirmed', reason = '${restored}', isSettled = 1 WHERE state IN ('pending', 'typing')`,
    );
    database.pragma('journal_mode = WAL');
  });
  const aside = `${registry}.damaged-${context.clock.now()}`;
  for (const suffix of ['-wal', '-shm', '']) unlessMissing(() => renameSync(registry + suffix, aside + suffix));
  renameSync(fresh, registry);
  context.registry.transaction(() => {
    const stranded = context.registry.jobs.open().filter(({ state, target }) => state === 'queued' && target !== null);
    for (const job of stranded) endJob(context, job, 'interrupted', restored);
  });
  return `restored from its backup of ${madeAt}, which lacks any message sent since; what was left of it is in ${aside}`;
}

export async function checkRegistry(context: Context, { fix }: DoctorOptions): Promise<Finding[]> {
  const { paths } = context;
  const found = about('registry', paths.registry);
  if (!existsSync(paths.state)) return [found('ok', 'there is none yet')];
  const damage = damageOf(context);
  if (damage && !existsSync(paths.backup))
    return [found('problem', `damaged, with no backup: ${damage}`, 'Move it away to start anew. The roots stay.')];
  if (damage && !fix) return [found('problem', `damaged: ${damage}`, 'Restore its backup with `mam doctor --fix`.')];
  if (damage) return [found('fixed', restore(context))];

  context.registry.transaction(() => context.registry.setFact('checked', new Date().toISOString()));
  if (fix) {
    await protectStateDir(paths, context.env);
    context.registry.store.changed = true;
  }
  const kept = listNames(paths.state).filter(
    (name) => name.startsWith(`${basename(paths.registry)}.damaged-`) && !/-(wal|shm)$/.test(name),
  );
  return [
    found('ok', `sound and writable, with ${context.registry.sessions.all().length} sessions`),
    ...kept.map((name) =>
      about('registry', join(paths.state, name))(
        'warning',
        'a damaged copy, which no purge reaches',
        'Delete it when you no longer need it.',
      ),
    ),
  ];
}
