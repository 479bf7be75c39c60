import { outageOf } from '../../sessions/ledger/failures.js';
import { cancelEnvelope, tell } from '../../sessions/ledger/outbox.js';
import type { AttemptOutcome } from '../../store/attempts.js';
import type { Envelope } from '../../store/envelopes.js';
import type { EventFields } from '../../store/events.js';
import type { Job } from '../../store/jobs.js';
import { endingOf } from '../../store/jobs.js';
import type { Session } from '../../store/session-row.js';
import type { JobCause } from '../../store/states.js';
import type { WorkContext } from '../context.js';
import { endAttemptAt, noteDelivery, noteTyping } from './attempts.js';
import { isReady, queueOffer } from './order.js';
import { overlapsOf } from './overlap.js';
import { jobText, retryAdvice } from './text.js';

// What happens to a job as envelopes move and sessions end. Every caller holds a transaction.

const lastWordsLength = 2000;

export const standDown = (job: Job, why: string) =>
  `Job ${job.id} is no longer yours: ${why}. Nothing is claimed for you: do not start it or carry on with it by yourself.`;

export function eventFieldsOf({ id, state, issuer, generation, earlierAttempts }: Job): EventFields['job-ended'] {
  return { jobId: id, attempt: earlierAttempts.length + 1, state, from: issuer, generation };
}

/** Closes a job, and tells whoever would otherwise wait in silence. */
export function endJob(context: WorkContext, job: Job, outcome: AttemptOutcome, result: string): Job {
  const { state, cause } = endingOf(outcome);
  endAttemptAt(context, job, outcome, result);
  const { jobs, envelopes, sessions } = context.registry;
  const { id, target, issuer } = job;
  const ended = jobs.update(id, {
    state,
    cause,
    endedAt: context.clock.now(),
    isWaiting: 0,
    // A retry must bring the brief that has not arrived.
    brief: state === 'interrupted' && job.state === 'queued' ? job.brief : null,
    ...(state !== 'interrupted' && { lastWords: null }),
  });
  const [unseen] = envelopes.pendingFor(target, 'job', id);
  if (unseen) cancelEnvelope(context, unseen, `job-${state}`);
  else if (state === 'cancelled' && !job.isWaiting)
    tell(context, target, standDown(job, `it was cancelled (${result})`), id);

  const recipient = issuer === null ? undefined : sessions.find(issuer);
  const isOwnDoing = state === 'cancelled' && context.caller?.name === issuer;
  if (recipient && !isOwnDoing) {
    const next = state === 'interrupted' ? `\n${retryAdvice(id)}` : '';
    envelopes.add(recipient, {
      kind: 'reply',
      sender: target,
      job: id,
      text: `Job ${id} ended as ${state}: ${result}${next}`,
    });
  }

  context.registry.events.add('job-ended', target, eventFieldsOf(ended));
  for (const next of jobs.waitingFor(id)) if (isReady(context, next)) queueOffer(context, next);
  return ended;
}

export function interruptJobs(context: WorkContext, { name }: Session, why: string, cause: JobCause): void {
  for (const job of context.registry.jobs.openFor(name)) endJob(context, job, cause, why);
}

/** The text to type, with any brief, and the disclosure as it is at this moment. */
export function prepareDelivery(context: WorkContext, envelope: Envelope): string {
  const job = context.registry.jobs.get(envelope.job ?? '');
  noteTyping(context, job);
  return jobText(
    context,
    context.registry.jobs.update(job.id, { sharedCheckout: overlapsOf(context, job) }),
    job.brief?.text,
  );
}

/** The job that an envelope offers, unless the agent has answered it or it has ended since. */
function offeredBy({ registry }: WorkContext, { kind, job: id, session }: Envelope): Job | undefined {
  const job = kind === 'job' && id !== null ? registry.jobs.find(id) : undefined;
  // An offer that is confirmed late belongs to an earlier attempt if another one waits.
  const isLatestOffer = job?.target === session && registry.envelopes.pendingFor(session, 'job', job.id).length === 0;
  return isLatestOffer && job.state === 'queued' ? job : undefined;
}

export function jobDelivered(context: WorkContext, envelope: Envelope): void {
  const job = offeredBy(context, envelope);
  if (job && !context.registry.jobs.inHandOf(envelope.session))
    context.registry.jobs.update(job.id, { state: 'delivered' });
  if (job) noteDelivery(context, job);
}

export function deliveryFailed(context: WorkContext, envelope: Envelope, reason: string): void {
  const job = offeredBy(context, envelope);
  if (!job) return;
  const ended = endJob(context, job, 'undelivered', `its delivery failed: ${reason}`);
  tell(context, envelope.session, standDown(job, `its delivery failed (${reason})`), job.id);
  context.registry.events.add('handover-failed', envelope.session, { ...eventFieldsOf(ended), reason });
}

/** A turn that ends without a report leaves the job open, since the agent may yet come back to it. */
export function turnEnded(context: WorkContext, session: Session, said: string): void {
  const { name } = session;
  const job = context.registry.jobs.inHandOf(name);
  // A turn that a limit or a login has cut short will be carried on.
  if (!job || outageOf(session)) return;
  const lastWords = said.slice(-lastWordsLength);
  context.registry.jobs.update(job.id, { lastWords });
  const issuer = job.lastWords === null && job.issuer !== name ? job.issuer : null;
  tell(
    context,
    issuer,
    `${name} ended its turn without a report, so job ${job.id} is not done. Its last words: "${lastWords}"`,
    job.id,
    name,
  );
}
