import type { Envelope } from '../../store/envelopes.js';
import type { Session } from '../../store/session-row.js';
import { userConfigOf } from '../../store/settings/user-config.js';
import type { Context } from '../context/context.js';
import { reviewAttention } from '../ledger/attention.js';

/** Agents can answer each other for ever, and each answer is paid for. Says whether this envelope is one too many. */
export async function brakeIfRunaway(context: Context, session: Session, { kind, sender }: Envelope): Promise<boolean> {
  if (sender === null || (kind !== 'message' && kind !== 'job')) return false;
  const { runaway } = await userConfigOf(context);
  if (!runaway) return false;
  const { sessions, envelopes } = context.registry;
  const after = Math.max(session.personAt, context.clock.now() - runaway.minutes * 60_000);
  if (envelopes.countTyped(session.name, sender, after) < runaway.messages) return false;
  sessions.fenced(session, () => {
    sessions.update(session, { isRunaway: 1 });
    reviewAttention(context, session.name);
  });
  return true;
}
