import type { WaitOptions } from '../../platform/deadline.js';
import { MamError } from '../../platform/errors.js';
import type { Session } from '../../store/session-row.js';
import { requireReach, runningInReach } from '../context/authority.js';
import type { Context } from '../context/context.js';
import { exclusively } from '../reconcile/exclusive.js';
import { type Settled, settle } from '../reconcile/settle.js';
import { tearDown } from '../reconcile/tear-down.js';
import { eachSession, type SessionOutcome } from './each.js';

export interface StopOptions extends WaitOptions {
  /** Marks the session stopped even if its host does not answer. */
  force?: boolean;
}

export function refuseIfRunning({ name, status }: Session, verb: string): void {
  if (status === 'running')
    throw new MamError('refused', `Cannot ${verb} ${name} while it runs.`, `Run \`mam stop ${name}\` first.`);
}

/** Stops one session whose lock the caller holds. The intent is recorded first, so that its end is not taken for a death. */
export async function stopLocked(context: Context, { session, presence }: Settled): Promise<Session> {
  if (session.status !== 'running') return session;
  context.progress(`Stopping ${session.name}`);
  return tearDown(context, context.registry.sessions.update(session, { intent: 'stop' }), presence);
}

/** The `stop` command: checks that the caller may, takes each session's lock, and stops it. */
export function stop(
  context: Context,
  names: readonly string[] | 'all',
  options: StopOptions = {},
): Promise<SessionOutcome[]> {
  const chosen = names === 'all' ? runningInReach(context) : names;
  return eachSession(context, chosen, async (name) => {
    if (requireReach(context, name, 'stop').status === 'external') {
      throw new MamError(
        'refused',
        `${name} is an outside chat, which mam did not start.`,
        `Drop it with \`mam forget ${name}\`.`,
      );
    }
    await exclusively(context, name, context.deadline(options.timeout), async () => {
      const settled = await settle(context, name);
      if (settled?.presence.is === 'unknown' && !options.force) throw settled.presence.error;
      if (settled) await stopLocked(context, settled);
    });
    return undefined;
  });
}
