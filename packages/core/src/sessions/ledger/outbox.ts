import { MamError } from '../../platform/errors.js';
import { maxCount } from '../../platform/limits.js';
import type { Envelope } from '../../store/envelopes.js';
import type { Session } from '../../store/session-row.js';
import type { Context } from '../context/context.js';

// Every caller of this file holds a transaction.

/** Queues a notice, unless that session is stopped. One that quotes a session goes when that session is purged. */
export function tell({ registry }: Context, name: string | null, text: string, job?: string, quoting?: string): void {
  const session = name === null ? undefined : registry.sessions.find(name);
  if (session && (session.status !== 'stopped' || session.intent === 'handover'))
    registry.envelopes.add(session, { kind: 'notice', text: `${text} This needs no answer.`, job, sender: quoting });
}

const namedIds = 10;

/** Cancels envelopes of one session. Each sender is told once, however many were theirs. */
export function cancelEnvelopes(context: Context, cancelled: readonly Envelope[], reason: string): void {
  const messages = cancelled.filter(({ kind, sender, session }) => kind === 'message' && sender !== session);
  for (const sender of new Set(messages.map((message) => message.sender))) {
    const ids = messages.flatMap((message) => (message.sender === sender ? message.id : []));
    const to = messages[0]?.session;
    const listed = `${ids.slice(0, namedIds).join(', ')}${ids.length > namedIds ? ' and more' : ''}`;
    const what =
      ids.length === 1 ? `message ${listed} to ${to} was` : `${ids.length} messages to ${to} (${listed}) were`;
    tell(context, sender, `Your ${what} not delivered: ${reason}.`);
    if (sender === null && reason === 'session-stopped')
      context.warn(`Your ${what} not delivered, because it has stopped. Send it again once it runs.`);
  }
  for (const { id } of cancelled) context.registry.envelopes.update(id, { state: 'cancelled', reason, isSettled: 1 });
}

export const cancelEnvelope = (context: Context, envelope: Envelope, reason: string) =>
  cancelEnvelopes(context, [envelope], reason);

/** An agent that confirms nothing must not be written to for ever. */
const maxPointers = 3;

/** Nothing is typed twice, so a session that may have missed a result or a notice is told where to read it. */
function pointTo({ registry: { envelopes, sessions } }: Context, unconfirmed: Envelope): void {
  const missed = unconfirmed.about === null ? unconfirmed : envelopes.find(unconfirmed.about);
  if (!missed || envelopes.about(missed).length >= maxPointers) return;
  const { id, kind, job, session } = missed;
  const text =
    kind === 'reply'
      ? `The result of job ${job} may not have reached you. Read it with \`mam job show ${job}\`.`
      : `The notice ${id} may not have reached you. Read it with \`mam queue ${session} --all --json\`.`;
  envelopes.add(sessions.get(session), { kind, job, text, about: id });
}

/** Records that an envelope may not have arrived, and tells whoever would otherwise never know. */
export function markUnconfirmed(context: Context, envelope: Envelope, reason: string): void {
  const { id, kind, sender, session } = envelope;
  context.registry.envelopes.update(id, { state: 'unconfirmed', reason });
  context.registry.events.add('message-unconfirmed', session, { messageId: id, reason });
  if (kind === 'message' && sender !== session)
    tell(context, sender, `Your message ${id} may not have reached ${session}: ${reason}.`);
  if (kind === 'reply' || kind === 'notice') pointTo(context, envelope);
}

/** Records that an envelope has not reached the model, and never will. Of an unconfirmed one, everyone has been told already. */
export function markFailed(context: Context, envelope: Envelope, reason: string): void {
  const { id, kind, sender, session, state } = envelope;
  context.registry.envelopes.update(id, { state: 'cancelled', hasFailed: 1, reason, isSettled: 1 });
  context.registry.events.add('message-failed', session, { messageId: id, reason });
  if (state === 'unconfirmed') return;
  if (kind === 'message' && sender !== session)
    tell(context, sender, `Your message ${id} did not reach ${session}: ${reason}.`, undefined, session);
  if (kind === 'reply' || kind === 'notice') pointTo(context, envelope);
}

/** For an unconfirmed envelope that has turned up in the agent's record after all. */
export function cancelPointersTo(context: Context, envelope: Envelope): void {
  for (const pointer of context.registry.envelopes.about(envelope))
    if (pointer.state === 'pending') cancelEnvelope(context, pointer, 'arrived-after-all');
}

export function notRunning(name: string): MamError {
  return new MamError('not-running', `The session ${name} is not running.`, `Run \`mam resume ${name}\`.`);
}

/** The session, if it can be given more: it runs, is not being reset, and is taking what it has. */
export function requireAdmitting({ registry }: Context, name: string): Session {
  const session = registry.sessions.get(name);
  registry.resets.refuseIfTarget(name);
  if (session.status === 'stopped' && session.intent !== 'handover') throw notRunning(name);
  if ((registry.envelopes.counts().get(name) ?? 0) < maxCount.waitingForSession) return session;
  const message = `${maxCount.waitingForSession} envelopes already wait for ${name}, which is the limit.`;
  throw new MamError('refused', message, `See why with \`mam queue ${name}\`.`);
}

/** Ends what was being typed or answered when a session's agent stopped. */
export function settleInFlight(context: Context, { name }: Session): void {
  const { envelopes } = context.registry;
  for (const envelope of envelopes.inFlight(name)) {
    const wasBeingTyped = envelope.state === 'typing';
    if (wasBeingTyped) markUnconfirmed(context, envelope, 'the session stopped while it was typed');
    envelopes.update(envelope.id, {
      isSettled: 1,
      ...(!wasBeingTyped && { replyError: 'the session stopped before its turn ended' }),
    });
  }
}

const waitsForNextLaunch = ({ kind, briefOf }: Envelope) => kind === 'reply' || (kind === 'notice' && briefOf !== null);

/** Ends everything in the outbox of a generation that is over. Unread replies and briefs wait for the next one. */
export function closeOutbox(context: Context, session: Session, reason: 'session-stopped' | 'fenced-generation'): void {
  const waiting = context.registry.envelopes
    .of(session.name, ['pending'])
    .filter((envelope) => !waitsForNextLaunch(envelope));
  settleInFlight(context, session);
  cancelEnvelopes(context, waiting, reason);
}

/** Cancels what waits for an older generation, and queues its unread replies and briefs again. */
export function fenceOutbox(context: Context, session: Session): void {
  const { envelopes } = context.registry;
  const stale = envelopes
    .unsettled(session.name)
    .filter(({ generation, state }) => generation !== session.generation && state === 'pending');
  cancelEnvelopes(context, stale, 'fenced-generation');
  for (const { kind, text, sender, job, about, briefOf } of stale.filter(waitsForNextLaunch))
    envelopes.add(session, { kind, text, sender, job, about, briefOf });
}

export const isBeingAnswered = ({ state }: Envelope) => state === 'typing' || state === 'delivered';

/** Why nothing can be typed into a session now, or `undefined` if something can. */
export function obstacleTo(
  { status, activity, conflict, launch }: Session,
  inFlight: readonly Envelope[],
): string | undefined {
  if (status !== 'running')
    return status === 'external' ? 'an outside chat reads its own queue' : 'the session is stopped';
  if (conflict) return `the pane is in a conversation of ${conflict.session}`;
  if (launch?.openedInstead) return 'the agent has opened the wrong conversation';
  if (activity?.state === 'blocked') return 'the agent waits for a person at a dialog';
  if (activity?.state === 'unknown') return "the agent's state is unknown";
  if (activity?.state !== 'idle') return `the agent is ${activity?.state ?? 'starting'}`;
  if (inFlight.some(isBeingAnswered)) return 'the agent is answering an earlier message';
  if (activity.hasDraft) return 'there is a draft in the input box';
  // A frozen agent still looks idle, and would take the next paste together with that one.
  return inFlight.some(({ isUnseen, state }) => isUnseen && state === 'unconfirmed')
    ? 'an earlier paste has not shown up yet'
    : undefined;
}
