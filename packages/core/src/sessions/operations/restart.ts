import type { WaitOptions } from '../../platform/deadline.js';
import { requireReach, runningInReach } from '../context/authority.js';
import type { Context } from '../context/context.js';
import { requireLaunchable } from '../launch/start.js';
import { withSession } from '../reconcile/settle.js';
import { eachSession, type SessionOutcome } from './each.js';
import { resumeLocked } from './resume.js';
import { stopLocked } from './stop.js';

/** Stops and resumes a session under one lock. Gives a note if that has cut work off. */
export function restartOne(context: Context, name: string, options: WaitOptions): Promise<string | undefined> {
  requireReach(context, name, 'restart');
  return withSession(context, name, context.deadline(options.timeout), async (settled) => {
    context.registry.resets.refuseIfTarget(name);
    if (settled.presence.is === 'live') await requireLaunchable(context, settled.session);
    return resumeLocked(context, { session: await stopLocked(context, settled), presence: { is: 'dead' } }, options);
  });
}

export function restart(
  context: Context,
  names: readonly string[] | 'all',
  options: WaitOptions = {},
): Promise<SessionOutcome[]> {
  return eachSession(context, names === 'all' ? runningInReach(context) : names, (name) =>
    restartOne(context, name, options),
  );
}
