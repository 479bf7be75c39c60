import { failureFrom } from '../../adapter/failures.js';
import type { Envelope } from '../../store/envelopes.js';
import type { Session } from '../../store/session-row.js';
import { sessionContext } from '../context/adapter-context.js';
import type { LoadedAdapter } from '../context/adapters.js';
import type { Context } from '../context/context.js';
import { reviewAttention } from '../ledger/attention.js';
import { clearFailure, recordFailure } from '../ledger/failures.js';
import { cancelPointersTo } from '../ledger/outbox.js';
import { logTurnIfOver, noteReply } from '../ledger/turns.js';
import { catchUp, currentDigest } from './digest.js';

/** An interrupted turn may leave no closing record. It is over once the agent has been idle this long. */
const idleGraceMs = 3000;

/** How long an unconfirmed message may still turn up in the agent's record. */
const lateReceiptMs = 60_000;

/** Looks for the envelope in the agent's own record, and marks it delivered if it is there. */
export async function confirm(
  context: Context,
  adapter: LoadedAdapter,
  session: Session,
  envelope: Envelope,
): Promise<boolean> {
  const { sessions, envelopes } = context.registry;
  // Some agents name a new conversation only at its first message.
  for (const conversationId of new Set([envelope.conversation, session.conversation?.id])) {
    if (!conversationId) continue;
    const cursor = conversationId === envelope.conversation ? envelope.cursor : 0;
    const sent = { conversationId, cursor, nonce: envelope.id };
    if (!(await adapter.ask((agent) => agent.hasReceived(sessionContext(context, session), sent)))) continue;
    sessions.fenced(session, () => {
      envelopes.update(envelope.id, { state: 'delivered', reason: null, conversation: conversationId, cursor });
      sessions.update(session, {
        activitySince: context.clock.now(),
        isInTurn: 1,
        ...(envelope.kind === 'onboarding' && { briefing: envelope.text }),
        ...(['message', 'job', 'reply'].includes(envelope.kind) && { isJustHandedOver: 0 }),
      });
      context.work.delivered(envelope);
      if (envelope.state === 'unconfirmed') cancelPointersTo(context, envelope);
    });
    return true;
  }
  return false;
}

/** For an adapter without a digest, the end of a turn is all that tells of a failure. */
function noteOutcome(context: Context, session: Session, error: string | undefined): void {
  if (error === undefined) clearFailure(context, session);
  else if (!/interrupt|abort|cancel/i.test(error)) recordFailure(context, session, failureFrom(error));
}

/** Confirms late receipts, and settles each delivered envelope whose turn is over. */
export async function collectReplies(
  context: Context,
  adapter: LoadedAdapter,
  session: Session,
  wasInterrupted = false,
): Promise<void> {
  const { sessions, envelopes } = context.registry;
  for (const envelope of envelopes.inFlight(session.name)) {
    const { id, state, conversation, cursor, typedAt } = envelope;
    if (state !== 'delivered' || !conversation) {
      const isLost = !(await confirm(context, adapter, session, envelope)) && state === 'unconfirmed';
      if (isLost && context.clock.now() - typedAt > lateReceiptMs)
        sessions.fenced(session, () => envelopes.update(id, { isSettled: 1 }));
      continue;
    }
    const sent = { conversationId: conversation, cursor, nonce: id };
    const { text, finished, error } = await adapter.ask((agent) =>
      agent.replyTo(sessionContext(context, session), sent),
    );
    const hasGoneIdle = session.activity?.state === 'idle' && context.clock.now() - session.activitySince > idleGraceMs;
    if (!finished && !hasGoneIdle && !wasInterrupted) continue;
    const hasDigest = currentDigest(await catchUp(context, adapter, session.name)) !== undefined;
    sessions.fenced(session, (before) => {
      if (!hasDigest && finished) noteOutcome(context, before, error);
      const now = sessions.get(session.name);
      // Some agents close no turn that has failed.
      const cause = (!wasInterrupted && now.failure?.message) || 'the turn was interrupted';
      envelopes.update(id, { reply: text, replyError: finished ? (error ?? null) : cause, isSettled: 1 });
      if (!envelope.isAside) context.work.turnEnded(now, text || error || '');
      if (finished && envelope.kind === 'message') noteReply(context, now);
      logTurnIfOver(context, session.name);
      reviewAttention(context, session.name);
    });
  }
}
