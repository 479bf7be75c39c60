import { existsSync, renameSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { protectStateDir } from '../../git/state-dir.js';
import { MamError, messageOf, systemCode, unlessMissing } from '../../platform/errors.js';
import { listNames } from '../../platform/files.js';
import { withDatabase } from '../../platform/sqlite.js';
import { isErasureUnfinished, publish, publishAnew } from '../../sessions/context/publish.js';
import { markUnconfirmed } from '../../sessions/ledger/outbox.js';
import { registryFromBackup } from '../../store/backup.js';
import { openRegistryFile } from '../../store/open.js';
import { Registry } from '../../store/registry.js';
import type { WorkContext } from '../../work/context.js';
import { endJob } from '../../work/jobs/outcomes.js';
import type { DoctorOptions, Finding } from './finding.js';
import { about } from './finding.js';

/** More than the launches and events that the backup can have missed, so that no generation or `seq` repeats. */
const margins = { generation: 1000, event: 1_000_000 };

const restored = 'the registry was restored from its backup';

/** What is wrong with the file's bytes, as opposed to its owner, version or permissions. */
function damageOf(context: WorkContext): string | undefined {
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

function allowForLostChanges(context: WorkContext): void {
  const { store, envelopes, jobs, sessions } = context.registry;
  store.run('UPDATE generations SET generation = generation + ?', margins.generation);
  store.run(`UPDATE sqlite_sequence SET seq = seq + ? WHERE name = 'events'`, margins.event);
  const waiting = sessions.all().flatMap(({ name }) => envelopes.of(name, ['pending', 'typing']));
  // They may have been typed since the backup was made.
  for (const envelope of waiting) {
    markUnconfirmed(context, envelope, restored);
    envelopes.update(envelope.id, { isSettled: 1 });
  }
  for (const job of jobs.select({ states: ['queued'] }))
    if (job.target !== null) endJob(context, job, 'died', restored);
}

function restore(context: WorkContext): string {
  const { registry: path, backup } = context.paths;
  context.close();
  const madeAt = statSync(backup).mtime.toISOString();
  const fresh = `${path}.restored`;
  registryFromBackup(backup, fresh);
  const registry = new Registry(openRegistryFile(fresh, backup), {
    clock: context.clock,
    workspace: context.paths.workspace,
  });
  try {
    registry.transaction(() => allowForLostChanges(context.withRegistry(registry)));
  } finally {
    registry.store.database.close();
  }
  const aside = `${path}.damaged-${context.clock.now()}`;
  for (const suffix of ['-wal', '-shm', '']) unlessMissing(() => renameSync(path + suffix, aside + suffix));
  renameSync(fresh, path);
  return `restored from its backup of ${madeAt}, which lacks any change made since; what was left of it is in ${aside}`;
}

function damageOfBackup({ paths }: WorkContext): string | undefined {
  try {
    const verdict = withDatabase(paths.backup, {}, (database) => database.pragma('quick_check(1)', { simple: true }));
    return verdict === 'ok' ? undefined : String(verdict);
  } catch (error) {
    return messageOf(error);
  }
}

async function checkBackup(context: WorkContext, fix = false): Promise<Finding[]> {
  const { paths } = context;
  const found = about('backup', paths.backup);
  try {
    if (fix) await publishAnew(context);
    else await publish(context, { everyChange: true });
  } catch (error) {
    const { message, hint } = MamError.from(error);
    return [found('problem', `out of date, because it cannot be written: ${message}`, hint)];
  }
  const damage = damageOfBackup(context);
  if (damage) return [found('problem', `damaged: ${damage}`, 'Make it anew with `mam doctor --fix`.')];
  if (!isErasureUnfinished(context)) return [found('ok', 'up to date')];
  const held = 'it still holds deleted text, because another program is reading the registry';
  return [about('registry', `${paths.registry}-wal`)('warning', held, 'Close that program, then run any mam command.')];
}

export async function checkRegistry(context: WorkContext, { fix }: DoctorOptions): Promise<Finding[]> {
  const { paths } = context;
  const found = about('registry', paths.registry);
  if (!existsSync(paths.state)) return [found('ok', 'there is none yet')];
  const damage = damageOf(context);
  if (damage && !existsSync(paths.backup))
    return [found('problem', `damaged, with no backup: ${damage}`, 'Move it away to start anew. The roots stay.')];
  if (damage && !fix) return [found('problem', `damaged: ${damage}`, 'Restore its backup with `mam doctor --fix`.')];
  if (damage) return [found('fixed', restore(context))];

  context.registry.transaction(() => context.registry.setFact('checked', new Date().toISOString()));
  if (fix) await protectStateDir(paths, context.env);
  const kept = listNames(paths.state).filter(
    (name) => name.startsWith(`${basename(paths.registry)}.damaged-`) && !/-(wal|shm)$/.test(name),
  );
  return [
    found('ok', `sound and writable, with ${context.registry.sessions.all().length} sessions`),
    ...(await checkBackup(context, fix)),
    ...kept.map((name) =>
      about('registry', join(paths.state, name))(
        'warning',
        'a damaged copy, which no purge reaches',
        'Delete it when you no longer need it.',
      ),
    ),
  ];
}
