import type { WaitOptions } from '../../platform/deadline.js';
import { type Deadline, defaultTimeouts } from '../../platform/deadline.js';
import { type ErrorView, MamError } from '../../platform/errors.js';
import { fullHash } from '../../platform/hashes.js';
import { checkText } from '../../platform/limits.js';
import type { Envelope } from '../../store/envelopes.js';
import type { PublicEnvelopeState } from '../../store/states.js';
import { publicState } from '../../store/states.js';
import { asCaller } from '../context/authority.js';
import type { Context } from '../context/context.js';
import { ensureMonitor } from '../context/ensure-monitor.js';
import { notePerson, outageOf, outageReason } from '../ledger/failures.js';
import { notRunning, obstacleTo, requireAdmitting } from '../ledger/outbox.js';
import { stallOf, warnerOfStalls } from '../ledger/stalls.js';
import { asWaitFor } from '../ledger/waits.js';
import { isOutdated } from '../reconcile/refresh.js';
import { tryAdvance } from './advance.js';

export interface SendOptions extends WaitOptions {
  wait?: boolean;
  /** If the session has had a message with this key, that one is the result, and none is sent. */
  key?: string;
}

export interface SendResult {
  id: string;
  state: PublicEnvelopeState;
  reply: string | null;
  error: ErrorView | null;
}

/**
 * Gives a function that moves a session's outbox on. After a failure, as when a sandbox hides the host, that is left
 * to the monitor. It never throws: the envelope is queued, and a caller that saw an error would send it again.
 */
export function nudger(context: Context, name: string): () => Promise<boolean> {
  let isLeftToMonitor = false;
  return async () => {
    try {
      return isLeftToMonitor || (await tryAdvance(context, name));
    } catch (error) {
      if (isOutdated(error)) return true;
      isLeftToMonitor = true;
      const { code, message, hint } = MamError.from(error);
      if (code !== 'host-unreachable')
        context.warn(`It stays queued for ${name}, so do not send it again. ${message} ${hint}`);
      return true;
    }
  };
}

export function whyWaiting({ registry }: Context, name: string): string {
  const session = registry.sessions.get(name);
  const otherwise = session.isRunaway ? 'what other sessions send is held as a runaway' : 'it waits for its turn';
  return outageReason(session) ?? obstacleTo(session, registry.envelopes.inFlight(name)) ?? otherwise;
}

function errorOf(
  context: Context,
  { id, session, state, reason, replyError, isSettled, hasFailed }: Envelope,
  waited?: Deadline,
): MamError | undefined {
  const look = `Look with \`mam read ${session} --screen\``;
  if (state === 'unconfirmed')
    return new MamError('unconfirmed', `${id} is unconfirmed: ${reason}.`, `${look} before you send it again.`);
  if (hasFailed)
    return new MamError(
      'failed',
      `${id} did not reach ${session}: ${reason}.`,
      'Remove the cause, then send it again.',
    );
  if (state === 'cancelled')
    return new MamError(
      'cancelled',
      `${id} was cancelled: ${reason}.`,
      `Check \`mam show ${session}\`, then send it again.`,
    );
  if (!waited) return undefined;
  if (isSettled) {
    const row = context.registry.sessions.find(session);
    const next = row && outageOf(row) ? 'Do not send it again: mam has the agent carry on once it can.' : `${look}.`;
    return replyError
      ? new MamError('failed', `${session} did not finish its answer: ${replyError.replace(/\.$/, '')}.`, next)
      : undefined;
  }
  const hint = `Nothing was cancelled. Follow it with \`mam queue ${session}\` and \`mam read ${session}\`.`;
  return waited.error(`No reply from ${session} in ${waited.seconds} s: ${whyWaiting(context, session)}.`, hint);
}

/** How an envelope ended whose row has gone with its session. */
function asErased(last: Envelope): Envelope {
  if (last.isSettled) return last;
  const reason = 'the session was purged, reset or forgotten';
  const state = last.state === 'pending' ? 'cancelled' : last.state === 'typing' ? 'unconfirmed' : last.state;
  return { ...last, state, reason, replyError: reason, isSettled: 1 };
}

export function send(context: Context, name: string, text: string, options: SendOptions = {}): Promise<SendResult> {
  checkText(text, 'message');
  const deliver = () => queueAndFollow(context, name, text, options);
  return options.wait ? asWaitFor(context, [{ job: null, target: name }], deliver) : deliver();
}

async function queueAndFollow(
  context: Context,
  name: string,
  text: string,
  { wait, timeout, key }: SendOptions,
): Promise<SendResult> {
  const { sessions, envelopes } = context.registry;
  let envelope = asCaller(context, (caller) => {
    const session = requireAdmitting(context, name);
    if (!caller) notePerson(context, name);
    const id = key === undefined ? undefined : `m-${fullHash(`${name} ${key}`).slice(0, 10)}`;
    return envelopes.find(id ?? '') ?? envelopes.add(session, { kind: 'message', text, sender: caller?.name }, id);
  });
  // The message is queued, and a caller that saw an error would send it again. The upkeep reports this one.
  await ensureMonitor(context).catch(() => undefined);

  const nudge = nudger(context, name);
  const reread = () => {
    envelope = envelopes.find(envelope.id) ?? asErased(envelope);
    return envelope;
  };
  const deadline = wait ? context.deadline(timeout ?? defaultTimeouts.reply) : undefined;
  if (deadline) {
    const warn = warnerOfStalls(context);
    await deadline.poll(async () => {
      const wasPending = envelope.state === 'pending';
      await nudge();
      // An agent writes its record in batches, so a short answer can come together with the receipt.
      if (wasPending && reread().state === 'delivered') await nudge();
      warn([stallOf(context, name)]);
      const isOver = reread().isSettled || envelope.state === 'unconfirmed';
      if (!isOver) context.progress(`Waiting for ${name}: ${whyWaiting(context, name)}`);
      return isOver;
    }, 15);
  } else {
    // The monitor may hold the lock for a moment, perhaps to type this very message.
    await context.deadline(timeout ?? 2).poll(async () => (await nudge()) || publicState(reread()) !== 'pending', 20);
  }

  // The row said running, but the agent had died.
  if (publicState(reread()) === 'cancelled' && sessions.find(name)?.ended) throw notRunning(name);
  return {
    id: envelope.id,
    state: publicState(envelope),
    reply: wait ? envelope.reply : null,
    error: errorOf(context, envelope, deadline)?.toJSON() ?? null,
  };
}
