import { rmSync } from 'node:fs';
import type { Lock } from '../base/lock.js';
import { holding, isLocked, tryLock } from '../base/lock.js';
import type { Context } from '../context/context.js';

// A wait is a row and a lock of the same id. The kernel frees the lock of a command that is killed.
const lockOf = ({ paths }: Context, id: string) => paths.lock(`wait-${id}`);

function drop(context: Context, id: string): void {
  context.registry.waits.remove(id);
  rmSync(lockOf(context, id), { force: true });
}

/** The jobs for which a living command of this session is waiting. */
export function jobsAwaitedBy(context: Context, name: string): string[] {
  return context.registry.waits.of(name).flatMap(({ id, job }) => {
    if (isLocked(lockOf(context, id))) return job;
    drop(context, id);
    return [];
  });
}

/** Runs `work` as the calling session's wait for these jobs. Meanwhile their results are not typed into its pane. */
export async function asWaitFor<T>(context: Context, jobs: readonly string[], work: () => Promise<T>): Promise<T> {
  const { caller, registry } = context;
  if (!caller) return work();
  const id = crypto.randomUUID();
  try {
    return await holding(tryLock(lockOf(context, id)) as Lock, () => {
      registry.transaction(() => {
        for (const job of jobs) registry.waits.add({ id, session: caller.name, job });
      });
      return work();
    });
  } finally {
    drop(context, id);
  }
}
