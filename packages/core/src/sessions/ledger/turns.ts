import type { Session } from '../../store/session-row.js';
import type { Context } from '../context/context.js';
import { isBeingAnswered } from './outbox.js';

/** A reply can be read before the screen goes idle, so it is news from now on, and the end of its turn is not news again. */
export function noteReply({ registry: { sessions } }: Context, session: Session): void {
  if (session.isInTurn) sessions.update(session, { isInTurn: 2, isUnread: 1 });
}

/**
 * Logs the end of a session's turn, once. A turn is over when the agent is idle and mam has its reply, and either of
 * those can come first, so both places call this. The caller holds a transaction.
 */
export function logTurnIfOver({ registry: { sessions, envelopes, events } }: Context, name: string): void {
  const session = sessions.get(name);
  if (!session.isInTurn || session.activity?.state !== 'idle' || envelopes.inFlight(name).some(isBeingAnswered)) return;
  const last = envelopes.lastTyped(name);
  const answersOnboarding =
    last?.kind === 'onboarding' &&
    events.page(events.cursorAt(last.typedAt), { session: name, names: ['turn-ended'] }).length === 0;
  const isNews = session.isInTurn === 1 && !answersOnboarding;
  sessions.update(session, { isInTurn: 0, ...(isNews && { isUnread: 1 }) });
  events.add('turn-ended', name, { generation: session.generation });
}
