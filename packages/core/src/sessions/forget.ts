import { cancelEnvelope } from '../delivery/outbox.js';
import { MamError } from '../errors.js';
import { removeTree } from '../isolation/root.js';
import { Deadline, waitSeconds } from '../waiting.js';
import type { Context } from '../workspace/context.js';
import { sessionContext } from './adapter-context.js';
import { requireReach } from './authority.js';
import { withSession } from './exclusive.js';
import { refuseIfRunning } from './stop.js';
import { type SessionView, viewOf } from './view.js';

export function forget(context: Context, name: string, { timeout }: { timeout?: number } = {}): Promise<SessionView> {
  requireReach(context, name, 'forget');
  return withSession(context, name, new Deadline(timeout ?? waitSeconds.lock), async ({ session }) => {
    refuseIfRunning(session, 'forget');
    const { root, runDir } = sessionContext(context, session);
    if (root)
      throw new MamError(
        'refused',
        `${name} has a private root, which nothing would reach without its row.`,
        `Use \`mam purge ${name} --yes\`.`,
      );
    const view = viewOf(context, name);
    const { registry } = context;
    registry.transaction(() => {
      registry.resets.refuseIfTarget(name);
      const [job] = registry.jobs.openFor(name);
      if (job)
        throw new MamError(
          'open-jobs',
          `${name} has the open job ${job.id}.`,
          `Run \`mam job cancel ${job.id}\` first.`,
        );
      for (const envelope of registry.envelopes.of(name, ['pending']))
        cancelEnvelope(context, envelope, 'session-forgotten');
      registry.jobs.disown(name);
      registry.sessions.remove(session);
    });
    removeTree(runDir);
    return view;
  });
}
