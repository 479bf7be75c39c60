import type { Session } from '../../store/session-row.js';
import type { Context } from '../context/context.js';
import { noteErasure } from '../context/publish.js';
import { doomedIds, type Erasure, erase, eraseFromRegistryFiles, refuseIfDoomedAreHeld } from './erase.js';

/** By now the row lists only the conversations that are to go. */
export async function finishPurge(context: Context, session: Session): Promise<Erasure> {
  const { registry, paths } = context;
  const { name, status } = session;
  const erasure =
    status === 'external'
      ? { removed: [], residuals: [] }
      : await erase(context, session, doomedIds(context, session, true));
  const stillNeeded = registry.transaction(() => {
    const jobs = context.work.removed(session, 'purged');
    const kept = [...registry.envelopes.erase(name).map(({ id }) => id), ...jobs];
    registry.sessions.remove(session, 'purged');
    noteErasure(context);
    return kept;
  });
  const residuals = stillNeeded.map((id) => ({
    path: paths.registry,
    reason: `${id}, from ${name}, is still open for another session`,
  }));
  return {
    removed: erasure.removed,
    residuals: [...erasure.residuals, ...residuals, ...(await eraseFromRegistryFiles(context))],
  };
}

export async function finishInterruptedPurge(context: Context, session: Session): Promise<undefined> {
  if (session.status !== 'external') await refuseIfDoomedAreHeld(context, session, doomedIds(context, session, true));
  const { residuals } = await finishPurge(context, session);
  for (const { path, reason } of residuals) context.warn(`The purge of ${session.name} left ${path}: ${reason}`);
  return undefined;
}
