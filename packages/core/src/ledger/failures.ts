import type { Failure } from '../adapter/signals.js';
import { isoTime } from '../base/clock.js';
import type { Context } from '../context/context.js';
import type { StoredFailure } from '../registry/session-needs.js';
import type { Session } from '../registry/session-row.js';

// What follows when a request to the model fails or succeeds. Every caller holds a transaction.

const pauseMs = { first: 15_000, longest: 30 * 60_000 };
/** The model's clock and this machine's may differ a little. */
const marginMs = 2000;
const messageLength = 500;

export const pauseAfter = (tries: number) => Math.min(pauseMs.longest, pauseMs.first * 2 ** (tries - 1));

/** The usage limit or the lost login for which a session's queue is held. A passing error holds nothing. */
export const holdOf = ({ failure }: Session): StoredFailure | undefined =>
  failure && failure.kind !== 'error' ? failure : undefined;

export function clearFailure({ registry }: Context, session: Session): void {
  if (!session.failure) return;
  registry.sessions.update(session, { failure: null });
  if (session.failure.kind === 'limit') registry.events.add('limit-lifted', session.name, {});
}

export function recordFailure(context: Context, session: Session, { kind, until, message: words }: Failure): void {
  const { registry, clock } = context;
  const before = session.failure?.kind === kind ? session.failure : undefined;
  if (!before) clearFailure(context, session);
  const tries = (before?.tries ?? 0) + 1;
  const isEndKnown = until !== undefined && until > clock.now();
  const isOurTurn = registry.envelopes.inFlight(session.name).some((envelope) => envelope.kind !== 'onboarding');
  const failure: StoredFailure = {
    kind,
    message: words.replace(/\s+/g, ' ').trim().slice(0, messageLength),
    ...(isEndKnown && { until }),
    tries,
    retryAt: isEndKnown ? until + marginMs : clock.now() + pauseAfter(tries),
    cutOurTurn: isOurTurn || Boolean(holdOf(session)?.cutOurTurn),
    probe: holdOf(session)?.probe,
    standDown: holdOf(session)?.standDown,
  };
  registry.sessions.update(session, { failure });
  if (kind === 'limit' && !before)
    registry.events.add('limit-reached', session.name, {
      until: isEndKnown ? isoTime(until) : null,
      detail: failure.message,
    });
}

/** The operator has turned to the session, and may have logged in again, so that is tried at once. */
export function notePerson({ registry, clock }: Context, name: string): void {
  const session = registry.sessions.get(name);
  const now = clock.now();
  const hold = holdOf(session);
  registry.sessions.update(session, {
    personAt: now,
    ...(hold?.kind === 'login' && { failure: { ...hold, retryAt: now } }),
  });
}

/** Why a session's queue is held, if it is. */
export function holdReason(session: Session): string | undefined {
  const hold = holdOf(session);
  if (hold?.kind === 'login') return 'the agent is not logged in';
  return hold && `the agent is at a usage limit${hold.until ? ` until ${isoTime(hold.until)}` : ''}`;
}
