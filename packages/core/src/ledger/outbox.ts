import type { Context } from '../context/context.js';
import type { Envelope } from '../registry/envelopes.js';
import type { Session } from '../registry/sessions.js';

// Every caller of this file holds a transaction.

/** Queues a notice, unless that session is stopped. One that quotes a session goes when that session is purged. */
export function tell({ registry }: Context, name: string | null, text: string, job?: string, quoting?: string): void {
  const session = name === null ? undefined : registry.sessions.find(name);
  if (session && session.status !== 'stopped')
    registry.envelopes.add(session, { kind: 'notice', text: `${text} This needs no answer.`, job, sender: quoting });
}

export function cancelEnvelope(context: Context, { id, kind, sender, session }: Envelope, reason: string): Envelope {
  if (kind === 'message' && sender !== session)
    tell(context, sender, `Your message ${id} to ${session} was not delivered: ${reason}.`);
  return context.registry.envelopes.update(id, { state: 'cancelled', reason, isSettled: 1 });
}

export function markUnconfirmed(context: Context, { id, kind, sender, session }: Envelope, reason: string): void {
  context.registry.envelopes.update(id, { state: 'unconfirmed', reason });
  if (kind === 'message' && sender !== session)
    tell(context, sender, `Your message ${id} may not have reached ${session}: ${reason}.`);
}

/** Ends everything in the outbox of a generation that is over. Unread replies wait for the next one. */
export function closeOutbox(
  context: Context,
  { name }: Session,
  reason: 'session-stopped' | 'fenced-generation',
): void {
  const { envelopes } = context.registry;
  for (const envelope of envelopes.unsettled(name)) {
    const { id, state, kind } = envelope;
    if (state === 'typing') {
      markUnconfirmed(context, envelope, 'the session stopped while it was typed');
      envelopes.update(id, { isSettled: 1 });
    } else if (state !== 'pending')
      envelopes.update(id, { replyError: 'the session stopped before its turn ended', isSettled: 1 });
    else if (kind !== 'reply') cancelEnvelope(context, envelope, reason);
  }
}

/** Cancels what waits for an older generation, and queues its unread replies again. */
export function fenceOutbox(context: Context, session: Session): void {
  const { envelopes } = context.registry;
  for (const envelope of envelopes.unsettled(session.name)) {
    const { generation, state, kind, text, sender, job } = envelope;
    if (generation === session.generation || state !== 'pending') continue;
    cancelEnvelope(context, envelope, 'fenced-generation');
    if (kind === 'reply') envelopes.add(session, { kind, text, sender, job });
  }
}

export const unseenPaste = 'its text did not show in the input box, so Enter was withheld';

/** Why nothing can be typed into a session now, or `undefined` if something can. */
export function obstacleTo(
  { status, activity, conflict }: Session,
  unsettled: readonly Envelope[],
): string | undefined {
  if (status !== 'running')
    return status === 'external' ? 'an outside chat reads its own queue' : 'the session is stopped';
  if (conflict) return `the pane is in a conversation of ${conflict.session}`;
  if (activity?.state === 'blocked') return 'the agent waits for a person at a dialog';
  if (activity?.state === 'unknown') return "the agent's state is unknown";
  if (activity?.state !== 'idle') return `the agent is ${activity?.state ?? 'starting'}`;
  if (unsettled.some(({ state }) => state === 'delivered' || state === 'typing'))
    return 'the agent is answering an earlier message';
  if (activity.hasDraft) return 'there is a draft in the input box';
  // A frozen agent still looks idle, and would take the next paste together with that one.
  return unsettled.some(({ reason }) => reason === unseenPaste) ? 'an earlier paste has not shown up yet' : undefined;
}
