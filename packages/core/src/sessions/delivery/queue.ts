import { MamError } from '../../platform/errors.js';
import type { Envelope } from '../../store/envelopes.js';
import type { PublicEnvelopeState } from '../../store/states.js';
import { publicState } from '../../store/states.js';
import { asCaller, mayReach } from '../context/authority.js';
import type { Context } from '../context/context.js';
import { cancelEnvelope } from '../ledger/outbox.js';
import { refresh } from '../reconcile/refresh.js';
import { whyWaiting } from './send.js';

export interface EnvelopeView {
  id: string;
  kind: Envelope['kind'];
  from: string | null;
  generation: number;
  state: PublicEnvelopeState;
  /** Why it waits, or why it was not delivered. */
  reason: string | null;
  job: string | null;
  text: string;
}

/** Gives a function that describes one session's envelopes, having found once why they wait. */
function envelopeViewer(context: Context, name: string): (envelope: Envelope) => EnvelopeView {
  const earlierJob = context.work.inHandOf(name);
  const whyWaits = whyWaiting(context, name);
  const whyJobWaits = earlierJob ? `the job ${earlierJob.id} comes first` : whyWaits;
  return (envelope) => {
    const { id, kind, sender, generation, job, text } = envelope;
    const state = publicState(envelope);
    const reason = state !== 'pending' ? envelope.reason : kind === 'job' ? whyJobWaits : whyWaits;
    return { id, kind, from: sender, generation, state, reason, job, text };
  };
}

/** What waits and what is unconfirmed; with `all`, also what was delivered or cancelled. */
export async function queue(context: Context, name: string, { all }: { all?: boolean } = {}): Promise<EnvelopeView[]> {
  const { sessions, envelopes } = context.registry;
  await refresh(context, [sessions.get(name)]);
  return envelopes.of(name, all ? undefined : ['pending', 'typing', 'unconfirmed']).map(envelopeViewer(context, name));
}

export function cancelQueued(context: Context, name: string, id: string): EnvelopeView {
  const { sessions, envelopes } = context.registry;
  return asCaller(context, (caller) => {
    const session = sessions.get(name);
    const envelope = envelopes.get(id);
    if (envelope.session !== name)
      throw new MamError('message-not-found', `${id} is not for ${name}.`, `Use \`mam queue ${envelope.session}\`.`);
    if (caller && ![name, envelope.sender].includes(caller.name) && !mayReach(caller, session)) {
      throw new MamError('not-permitted', `${caller.name} did not send ${id}.`, 'Ask its sender or the operator.');
    }
    if (envelope.state === 'unconfirmed')
      return envelopeViewer(context, name)(envelopes.update(id, { state: 'cancelled', isSettled: 1 }));
    if (envelope.state !== 'pending')
      throw new MamError(
        'refused',
        `${id} no longer waits: it is ${envelope.state}.`,
        `To end a turn, use \`mam interrupt ${name}\`.`,
      );
    if (envelope.kind === 'job' && envelope.job) context.work.withdrawn(envelope.job);
    else cancelEnvelope(context, envelope, `cancelled by ${caller?.name ?? 'the operator'}`);
    return envelopeViewer(context, name)(envelopes.get(id));
  });
}
