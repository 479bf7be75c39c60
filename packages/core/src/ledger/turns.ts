import type { Context } from '../context/context.js';
import { isBeingAnswered } from './outbox.js';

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
  sessions.update(session, { isInTurn: 0, ...(!answersOnboarding && { isUnread: 1 }) });
  events.add('turn-ended', name, { generation: session.generation });
}
