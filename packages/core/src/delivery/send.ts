import { type ErrorView, MamError } from '../errors.js';
import { ensureMonitor } from '../monitor/ensure.js';
import type { Envelope } from '../registry/envelopes.js';
import { asCaller } from '../sessions/authority.js';
import { notRunning } from '../sessions/read.js';
import { isOutdated } from '../sessions/refresh.js';
import { Deadline, waitSeconds } from '../waiting.js';
import type { Context } from '../workspace/context.js';
import { tryAdvance } from './advance.js';
import { obstacleTo } from './outbox.js';
import { checkText } from './text.js';

export interface SendOptions {
  wait?: boolean;
  timeout?: number;
}

export interface SendResult {
  id: string;
  state: 'pending' | 'delivered' | 'unconfirmed' | 'cancelled';
  reply: string | null;
  error: ErrorView | null;
}

export const publicState = ({ state }: Envelope): SendResult['state'] => (state === 'typing' ? 'pending' : state);

/**
 * Gives a function that moves a session's outbox on. Once the host has failed to answer, as it does in a sandbox,
 * that is left to the monitor.
 */
export function nudger(context: Context, name: string): () => Promise<boolean> {
  let isReachable = true;
  return async () => {
    try {
      return !isReachable || (await tryAdvance(context, name));
    } catch (error) {
      if (!isOutdated(error) && MamError.from(error).code !== 'host-unreachable') throw error;
      isReachable = isOutdated(error);
      return true;
    }
  };
}

export function whyWaiting({ registry }: Context, name: string): string {
  return obstacleTo(registry.sessions.get(name), registry.envelopes.unsettled(name)) ?? 'it waits for its turn';
}

function errorOf(
  context: Context,
  { id, session, state, reason, replyError, isSettled }: Envelope,
  waited?: Deadline,
): MamError | undefined {
  const look = `Look with \`mam read ${session} --screen\``;
  if (state === 'unconfirmed')
    return new MamError('unconfirmed', `${id} is unconfirmed: ${reason}.`, `${look} before you send it again.`);
  if (state === 'cancelled')
    return new MamError(
      'cancelled',
      `${id} was cancelled: ${reason}.`,
      `Check \`mam show ${session}\`, then send it again.`,
    );
  if (!waited) return undefined;
  if (isSettled)
    return replyError
      ? new MamError('failed', `${session} did not finish its answer: ${replyError}.`, `${look}.`)
      : undefined;
  const hint = `Nothing was cancelled. Follow it with \`mam queue ${session}\` and \`mam read ${session}\`.`;
  return new MamError(
    'timeout',
    `No reply from ${session} in ${waited.seconds} s: ${whyWaiting(context, session)}.`,
    hint,
  );
}

export async function send(
  context: Context,
  name: string,
  text: string,
  { wait, timeout }: SendOptions = {},
): Promise<SendResult> {
  checkText(text, 'message');
  const { sessions, envelopes, resets } = context.registry;
  const { id } = asCaller(context, (caller) => {
    const session = sessions.get(name);
    if (wait && caller?.name === name) {
      throw new MamError(
        'refused',
        `${name} cannot wait for itself: it is busy until this command ends.`,
        'Leave out --wait.',
      );
    }
    resets.refuseIfTarget(name);
    if (session.status === 'stopped') throw notRunning(name);
    return envelopes.add(session, { kind: 'message', text, sender: caller?.name });
  });
  await ensureMonitor(context);

  const nudge = nudger(context, name);
  const deadline = wait ? new Deadline(timeout ?? waitSeconds.reply) : undefined;
  const isOver = () => envelopes.get(id).isSettled || envelopes.get(id).state === 'unconfirmed';
  if (deadline) {
    await deadline.poll(async () => {
      await nudge();
      if (!isOver()) context.progress(`Waiting for ${name}: ${whyWaiting(context, name)}`);
      return isOver();
    }, 15);
  } else {
    // The monitor may hold the lock for a moment, perhaps to type this very message.
    await new Deadline(timeout ?? 2).poll(
      async () => (await nudge()) || publicState(envelopes.get(id)) !== 'pending',
      20,
    );
  }

  const envelope = envelopes.get(id);
  // The row said running, but the agent had died.
  if (envelope.state === 'cancelled' && sessions.get(name).ended) throw notRunning(name);
  return {
    id,
    state: publicState(envelope),
    reply: wait ? envelope.reply : null,
    error: errorOf(context, envelope, deadline)?.toJSON() ?? null,
  };
}
