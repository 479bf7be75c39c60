import { rmSync } from 'node:fs';
import { MamError } from '../../platform/errors.js';
import type { Lock } from '../../platform/lock.js';
import { isLocked, tryLock, withLock } from '../../platform/lock.js';
import type { Wait } from '../../store/waits.js';
import type { Context } from '../context/context.js';

// A wait is a row and a lock of the same id. The kernel frees the lock of a command that is killed.
const lockOf = ({ paths }: Context, id: string) => paths.lock(`wait-${id}`);

function drop(context: Context, id: string): void {
  context.registry.waits.remove(id);
  rmSync(lockOf(context, id), { force: true });
}

function liveWaitsOf(context: Context, name: string): Wait[] {
  return context.registry.waits.of(name).filter(({ id }) => isLocked(lockOf(context, id)) || drop(context, id));
}

/** The jobs for which a living command of this session is waiting. */
export const jobsAwaitedBy = (context: Context, name: string) =>
  liveWaitsOf(context, name).flatMap(({ job }) => job ?? []);

/** A session is busy until its command ends, so sessions that waited for each other would wait until their time ran out. */
export function refuseCycle(context: Context, target: string | null): void {
  const name = context.caller?.name;
  if (!name || target === null) return;
  if (target === name)
    throw new MamError(
      'refused',
      `${name} cannot wait for itself: it is busy until this command ends.`,
      'Do not wait.',
    );
  const paths = new Map([[target, [name, target]]]);
  for (const [waiter, path] of paths) {
    for (const { target: next, job } of liveWaitsOf(context, waiter)) {
      if (next === null || paths.has(next) || (job !== null && !context.work.isOpen(job))) continue;
      if (next === name) {
        const message = `This wait would never end: ${[...path, name].join(' waits for ')}.`;
        throw new MamError(
          'refused',
          message,
          'Do not wait, and end your turn. Whoever waits for you gets what you say in it.',
        );
      }
      paths.set(next, [...path, next]);
    }
  }
}

/** Runs `work` as the calling session's wait. Meanwhile the results of these jobs are not typed into its pane. */
export async function asWaitFor<T>(
  context: Context,
  awaited: readonly Pick<Wait, 'job' | 'target'>[],
  work: () => Promise<T>,
): Promise<T> {
  const { caller, registry } = context;
  if (!caller) return work();
  const id = crypto.randomUUID();
  try {
    return await withLock(tryLock(lockOf(context, id)) as Lock, () => {
      registry.transaction(() => {
        for (const { job, target } of awaited) {
          refuseCycle(context, target);
          registry.waits.add({ id, session: caller.name, job, target });
        }
      });
      return work();
    });
  } finally {
    drop(context, id);
  }
}
