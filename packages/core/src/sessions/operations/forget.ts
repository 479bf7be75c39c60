import type { WaitOptions } from '../../platform/deadline.js';
import { MamError } from '../../platform/errors.js';
import { removeTree } from '../../platform/folders.js';
import { sessionContext } from '../context/adapter-context.js';
import { requireReach } from '../context/authority.js';
import type { Context } from '../context/context.js';
import { cancelEnvelopes } from '../ledger/outbox.js';
import { type SessionView, viewOf } from '../observe/session-view.js';
import { withSession } from '../reconcile/settle.js';
import { refuseIfRunning } from './stop.js';

export function forget(context: Context, name: string, { timeout }: WaitOptions = {}): Promise<SessionView> {
  requireReach(context, name, 'forget');
  return withSession(context, name, context.deadline(timeout), async ({ session }) => {
    refuseIfRunning(session, 'forget');
    const { root, runDir } = sessionContext(context, session);
    if (root)
      throw new MamError(
        'refused',
        `${name} has a private root, which nothing would reach without its row.`,
        `Leave it stopped, which costs nothing, or carry on with \`mam resume ${name}\`.`,
      );
    const view = viewOf(context, name);
    const { registry } = context;
    registry.transaction(() => {
      registry.resets.refuseIfTarget(name);
      const [job] = context.work.openFor(name);
      if (job)
        throw new MamError(
          'open-jobs',
          `${name} has the open job ${job.id}.`,
          `Run \`mam job cancel ${job.id}\` first.`,
        );
      cancelEnvelopes(context, registry.envelopes.of(name, ['pending']), 'session-forgotten');
      context.work.removed(session, 'forgotten');
      registry.sessions.remove(session, 'forgotten');
    });
    removeTree(runDir);
    return view;
  });
}
