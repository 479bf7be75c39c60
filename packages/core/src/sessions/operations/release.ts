import { requireOperator, runningInReach } from '../context/authority.js';
import type { Context } from '../context/context.js';
import { nudger } from '../delivery/send.js';
import { reviewAttention } from '../ledger/attention.js';
import { clearFailure, outageOf } from '../ledger/failures.js';
import { eachSession, type SessionOutcome } from './each.js';

/** Lets held work go on: a runaway's messages flow again, and a limit or a login is tried at once. */
export function release(context: Context, names: readonly string[] | 'all'): Promise<SessionOutcome[]> {
  requireOperator(context, 'release a session');
  const { sessions } = context.registry;
  return eachSession(context, names === 'all' ? runningInReach(context) : names, async (name) => {
    const wasHeld = sessions.fenced(sessions.get(name), (session) => {
      const [outage, now] = [outageOf(session), context.clock.now()];
      if (!outage) clearFailure(context, session);
      sessions.update(session, { isRunaway: 0, personAt: now, failure: outage ? { ...outage, retryAt: now } : null });
      reviewAttention(context, name);
      return session.failure || session.isRunaway;
    });
    await nudger(context, name)();
    return wasHeld || names === 'all' ? undefined : 'Nothing was held.';
  });
}
