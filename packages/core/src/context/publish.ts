import { renameSync, rmSync } from 'node:fs';
import { Deadline } from '../base/deadline.js';
import { MamError } from '../base/errors.js';
import { holding, waitForLock } from '../base/lock.js';
import type { Context } from './context.js';

/** After a change that matters, replaces the YAML mirror and the backup. */
export async function publish({ usedRegistry: registry, paths }: Context): Promise<void> {
  const erasure = registry?.fact('erasure');
  if (!registry || !(registry.store.changed || erasure)) return;
  registry.store.changed = false;
  const { writeMirror } = await import('../registry/mirror.js');
  // Read and written under one lock, so that an older state never replaces a newer one.
  const lock = await waitForLock(paths.lock('publish'), new Deadline(30));
  if (!lock) throw new MamError('timeout', 'Another command is still writing the backup.', 'Run `mam doctor --fix`.');
  await holding(lock, () => {
    writeMirror(paths.mirror, registry.sessions.all());
    const fresh = `${paths.backup}.new`;
    for (const leftover of [fresh, `${fresh}-journal`]) rmSync(leftover, { force: true });
    registry.store.run('VACUUM INTO ?', fresh);
    renameSync(fresh, paths.backup);
    if (erasure && registry.eraseLog())
      registry.store.run(`DELETE FROM facts WHERE name = 'erasure' AND value = ?`, erasure);
  });
}
