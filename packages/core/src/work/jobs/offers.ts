import { MamError } from '../../platform/errors.js';
import { outageOf } from '../../sessions/ledger/failures.js';
import { cancelEnvelope, tell } from '../../sessions/ledger/outbox.js';
import type { Part } from '../../store/attempts.js';
import type { Brief, Job } from '../../store/jobs.js';
import type { Session } from '../../store/session-row.js';
import type { JobCause } from '../../store/states.js';
import type { WorkContext } from '../context.js';
import { objectionToRole } from '../loops/agents/roles.js';
import { beginAttemptAt, endAttemptAt } from './attempts.js';
import { isReady, queueOffer } from './order.js';
import { eventFieldsOf, standDown } from './outcomes.js';
import { overlapsOf } from './overlap.js';

// Every caller of this file holds a transaction.

/** Why a job moves to a fallback. */
export const atLimit = (name: string) => `${name} reached a usage limit`;

/** Binds a job to a session's current generation, and queues its envelope unless it must wait for others. */
export function offerJob(
  context: WorkContext,
  { id }: Job,
  session: Session | undefined,
  brief: Brief | null = null,
  part?: Part,
): Job {
  const { jobs, events } = context.registry;
  const objection =
    session &&
    objectionToRole(context, { ...jobs.get(id), ...(part && { round: part.round, seat: part.seat }) }, session);
  if (objection)
    throw new MamError('refused', `The job ${id} cannot go there: ${objection}.`, 'Choose another session.');
  const bound = jobs.update(id, {
    state: 'queued',
    target: session?.name ?? null,
    generation: session?.generation ?? null,
    lastWords: null,
    cause: null,
    isWaiting: 1,
    brief,

    endedAt: null,
  });
  beginAttemptAt(context, bound, session, part);
  const job = jobs.update(id, { sharedCheckout: overlapsOf(context, bound) });
  if (isReady(context, job)) queueOffer(context, job);
  events.add('job-offered', job.target, eventFieldsOf(job));
  return jobs.get(id);
}

/** The agent must hear this before anything else makes it think of the job again, and so also in place of each probe. */
function tellToStandDown(context: WorkContext, name: string, job: Job, to: string): void {
  const { sessions, envelopes } = context.registry;
  const session = sessions.get(name);
  const text = standDown(job, `it has moved to ${to}`);
  tell(context, name, text, job.id);
  const [outage, notice] = [outageOf(session), envelopes.pendingFor(name, 'notice', job.id).at(-1)];
  if (!outage || !notice) return;
  const earlier = envelopes.find(outage.probe ?? '');
  if (earlier?.state === 'pending' && earlier.job === null) cancelEnvelope(context, earlier, 'job-moved');
  sessions.update(session, { failure: { ...outage, probe: notice.id, standDown: notice.text, cutOurTurn: true } });
}

/** Ends a job's attempt and begins the next with another session, or another conversation. The job stays open throughout. */
export function moveJob(
  context: WorkContext,
  job: Job,
  to: Session,
  brief: Brief | null,
  why: string,
  cause: JobCause,
): void {
  const { envelopes, events } = context.registry;
  const from = job.target as string;
  endAttemptAt(context, job, cause, why);
  const [unseen] = envelopes.pendingFor(from, 'job', job.id);
  if (unseen) cancelEnvelope(context, unseen, 'job-moved');
  const moved = offerJob(context, job, to, brief);
  events.add('job-moved', from, { ...eventFieldsOf(moved), to: to.name, cause, detail: why });
  if (to.name === from) return;
  if (!unseen && !job.isWaiting) tellToStandDown(context, from, job, to.name);
  if (job.issuer !== from)
    tell(
      context,
      job.issuer,
      `Job ${job.id} has moved from ${from} to ${to.name}: ${why}. Its result will come as usual.`,
      job.id,
    );
}

/** Gives a brief to its reader, with the job that its writer held, if there is one. */
export function passOn(
  context: WorkContext,
  job: Job | undefined,
  to: Session,
  brief: Brief,
  why: string,
  cause: JobCause = 'handover',
): void {
  const { envelopes, events } = context.registry;
  if (job) moveJob(context, job, to, brief, why, cause);
  else
    envelopes.add(to, {
      kind: 'notice',
      briefOf: brief.of,
      text: `${brief.text}\n\nThere is no task in this message: answer in one line, then wait.`,
    });
  events.add('handed-over', brief.of, { to: to.name, detail: why });
}

/** `before` is the row of the conversation that has ended, and `session` that of the launch which takes over. */
export function handToFreshConversation(context: WorkContext, before: Session, session: Session, brief: Brief): void {
  const job = context.registry.jobs.inHandOf(session.name);
  passOn(
    context,
    job && { ...job, generation: before.generation },
    session,
    brief,
    'it was handed over to a fresh conversation',
  );
}
