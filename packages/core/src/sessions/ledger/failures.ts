import type { Failure } from '../../adapter/signals.js';
import { isoTime } from '../../platform/clock.js';
import { clockTime } from '../../platform/times.js';
import type { StoredFailure } from '../../store/session-needs.js';
import type { Session } from '../../store/session-row.js';
import type { Context } from '../context/context.js';

// What follows when a request to the model fails or succeeds. Every caller holds a transaction.

const pauseMs = { first: 15_000, longest: 30 * 60_000 };
/** The model's clock and this machine's may differ a little. */
const marginMs = 2000;
const messageLength = 500;

export const pauseAfter = (tries: number) => Math.min(pauseMs.longest, pauseMs.first * 2 ** (tries - 1));

/** The usage limit or the lost login for which a session's queue is held. A passing error holds nothing. */
export const outageOf = ({ failure }: Session): StoredFailure | undefined =>
  failure && failure.kind !== 'error' ? failure : undefined;

export function clearFailure({ registry }: Context, session: Session): void {
  if (!session.failure) return;
  registry.sessions.update(session, { failure: null });
  if (session.failure.kind === 'limit') registry.events.add('limit-lifted', session.name, {});
}

export function recordFailure(context: Context, session: Session, given: Failure): void {
  const { registry, clock } = context;
  const { until, message: words } = given;
  const kind = needsPayment(given) ? 'limit' : given.kind;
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
    since: before?.since ?? clock.now(),
    retryAt: isEndKnown ? until + marginMs : clock.now() + pauseAfter(tries),
    cutOurTurn: isOurTurn || Boolean(outageOf(session)?.cutOurTurn),
    probe: outageOf(session)?.probe,
    standDown: outageOf(session)?.standDown,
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
  const outage = outageOf(session);
  registry.sessions.update(session, {
    personAt: now,
    ...(outage?.kind === 'login' && { failure: { ...outage, retryAt: now } }),
  });
}

const paymentWords =
  /insufficient.(quota|credit|balance)|credit balance|out of credits|spend(ing)? (cap|limit)|billing/i;
/** A limit that lasts longer costs a night. */
const longLimitMs = 8 * 3600_000;

/** Whether waiting will not end this limit. */
export const needsPayment = ({ kind, until, message }: Failure) =>
  kind !== 'login' && !until && paymentWords.test(message);

export const isLongLimit = ({ kind, until, since }: StoredFailure, now: number) =>
  kind === 'limit' && (until ?? now) - (since ?? now) > longLimitMs;

/** Why a session's queue is held, if it is. */
export function outageReason(session: Session): string | undefined {
  const outage = outageOf(session);
  if (outage?.kind === 'login') return 'the agent is not logged in';
  return outage && `the agent is at a usage limit${outage.until ? ` until ${clockTime(outage.until)}` : ''}`;
}
