import { isSilent } from '../../sessions/ledger/attention.js';
import { requireAdmitting } from '../../sessions/ledger/outbox.js';
import type { Job } from '../../store/jobs.js';
import type { JobStep, Loop } from '../../store/loops.js';
import type { Session } from '../../store/session-row.js';
import type { WorkContext } from '../context.js';
import { atLimit } from '../events/notices.js';
import { offerJob } from '../jobs/offers.js';
import { endLoop, logLoopStep } from './outcomes.js';
import { afterInterruption, reminder } from './prompts.js';
import { lastRound, whileRunning } from './record.js';

/** An agent that dies at each attempt must not be given the job for ever. */
const maxInterruptions = 5;

/** The first of these sessions that cannot take a job now. After a reboot, that is so until `mam up`. */
export function firstStopped({ registry }: WorkContext, names: readonly string[]): string | undefined {
  return names.find((name) => registry.sessions.find(name)?.status === 'stopped');
}

/** The caller holds a transaction. */
export function issue(context: WorkContext, { id: loop }: Loop, step: JobStep, to: string, text: string): string {
  const job = context.registry.jobs.add({
    text,
    key: null,
    issuer: null,
    paths: step === 'build' ? null : [],
    loop,
    step,
  });
  return offerJob(context, job, requireAdmitting(context, to)).id;
}

/** The caller holds a transaction. */
export function offerAgain(context: WorkContext, job: Job): void {
  const session = requireAdmitting(context, job.target as string);
  context.registry.jobs.keepAttempt(job);
  offerJob(context, job, session, job.brief ?? { of: session.name, text: afterInterruption });
}

/** The jobs on which the loop's present step waits. */
export function idsOfStep(loop: Loop): string[] {
  if (loop.step === 'review') return lastRound(loop).reviews.map(({ job }) => job);
  return [loop.step === 'plan' ? loop.planJob : loop.step === 'build' ? lastRound(loop).buildJob : null].flatMap(
    (id) => id ?? [],
  );
}

function remindOrGiveUp(context: WorkContext, loop: Loop, job: Job, session: Session): void {
  const { jobs, envelopes } = context.registry;
  if (job.wasReminded) {
    endLoop(
      context,
      loop,
      'needs-person',
      `${session.name} has not reported on ${job.id}, even after a reminder`,
      'no-report',
    );
    return;
  }
  jobs.update(job.id, { wasReminded: 1, lastWords: null });
  envelopes.add(session, { kind: 'notice', job: job.id, text: reminder(job) });
  logLoopStep(context, loop, `${session.name} is reminded to report`);
}

/** What must be done about a job that is not done, if anything. */
function remedyFor(context: WorkContext, loop: Loop, id: string): (() => unknown) | undefined {
  const { jobs, sessions } = context.registry;
  const job = jobs.find(id);
  const session = sessions.find(job?.target ?? '');
  if (!job || !session)
    return () =>
      endLoop(context, loop, 'needs-person', `its job ${id} has gone with the session that had it`, 'failed');
  if (job.state === 'done') return undefined;
  if (job.isOpen)
    return job.state !== 'queued' && isSilent(context, session)
      ? () => remindOrGiveUp(context, loop, job, session)
      : undefined;
  const interruptions = job.earlierAttempts.filter(
    ({ state, session: name, result }) => state === 'interrupted' && result !== atLimit(name),
  );
  if (job.state !== 'interrupted' || interruptions.length >= maxInterruptions)
    return () =>
      endLoop(
        context,
        loop,
        'needs-person',
        `the job ${id} of ${session.name} ended as ${job.state}: ${job.result?.slice(0, 300)}`,
        'failed',
      );
  if (session.status === 'stopped' || session.intent) return undefined;
  return () => {
    offerAgain(context, job);
    logLoopStep(context, loop, `${session.name} gets its job again`);
  };
}

/** Keeps the jobs of the present step going, and gives them once all are done. */
export function tendJobs(context: WorkContext, loop: Loop): Job[] | undefined {
  const { jobs, loops } = context.registry;
  const ids = idsOfStep(loop);
  // Most looks find nothing to do, and need not wait for the write lock.
  for (const id of ids)
    if (remedyFor(context, loop, id) && loops.get(loop.id).state === 'running')
      whileRunning(context, loop, () => remedyFor(context, loop, id)?.());
  const found = ids.map((id) => jobs.find(id));
  return found.every((job) => job?.state === 'done') ? (found as Job[]) : undefined;
}
