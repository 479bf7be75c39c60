import { rmSync } from 'node:fs';
import { prepareStateDir } from '../../git/state-dir.js';
import { MamError } from '../../platform/errors.js';
import { randomHex } from '../../platform/hashes.js';
import { checkSize, maxBytes } from '../../platform/limits.js';
import { isLocked, type Lock, tryLock, withLock } from '../../platform/lock.js';
import { fateOf, identify } from '../../platform/processes/process-table.js';
import type { Context } from '../context/context.js';

const lockOf = ({ paths }: Context, id: string) => paths.lock(`hold-${id}`);

function drop(context: Context, id: string): void {
  context.registry.resets.removeHold(id);
  rmSync(lockOf(context, id), { force: true });
}

/** A hold lives as long as its `mam hold` does, or the command that this started. */
export async function dropDeadHolds(context: Context): Promise<void> {
  const { registry, processes } = context;
  for (const { id, process } of registry.resets.holds()) {
    if (!isLocked(lockOf(context, id)) && !(process && (await fateOf(processes, process)) === 'alive'))
      drop(context, id);
  }
}

/** Blocks resets while `work` runs. `work` names the process that it starts, which then holds on if this one is killed. */
export async function hold<T>(
  context: Context,
  reason: string,
  work: (started: (pid: number) => Promise<void>) => Promise<T>,
): Promise<T> {
  checkSize(reason, 'reason', maxBytes.word);
  await prepareStateDir(context.paths, context.env);
  const { resets } = context.registry;
  const id = randomHex(6);
  try {
    return await withLock(tryLock(lockOf(context, id)) as Lock, () => {
      // A reset takes its lock and then looks for holds, so one of the two always sees the other.
      resets.saveHold({ id, reason, process: null });
      const isResetting = context.registry.transaction(() => isLocked(context.paths.lock('reset')));
      if (isResetting)
        throw new MamError('reset-in-progress', 'A reset is running.', 'Run the command again when it has ended.');
      return work(async (pid) =>
        resets.saveHold({ id, reason, process: (await identify(context.processes, pid)) ?? null }),
      );
    });
  } finally {
    drop(context, id);
  }
}
