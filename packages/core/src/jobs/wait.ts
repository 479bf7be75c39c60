import type { WaitOptions } from '../base/deadline.js';
import { type Deadline, defaultTimeouts } from '../base/deadline.js';
import { MamError } from '../base/errors.js';
import type { Context } from '../context/context.js';
import { ensureMonitor } from '../context/ensure-monitor.js';
import { retryAdvice } from '../ledger/job-text.js';
import { type JobView, jobView } from '../ledger/job-view.js';
import { atDialog, warnerOfStalls } from '../ledger/stalls.js';
import { refresh } from '../reconcile/refresh.js';
import type { Job } from '../registry/jobs.js';

const monitorCheckMs = 2000;

export function refuseOwnWait({ caller }: Context, target: string | null): void {
  if (caller?.name !== target) return;
  throw new MamError(
    'refused',
    `${target} cannot wait for a job of its own: it is busy until this command ends.`,
    'Do not wait.',
  );
}

const standing = ({ id, state, target, lastWords }: Job) =>
  lastWords === null
    ? `${id} is not done: it is still ${state}`
    : `${id} is not done: ${target} ended its turn without a report, saying "${lastWords}"`;

function errorOf(context: Context, job: Job, deadline: Deadline): MamError | undefined {
  const { id, state, result } = job;
  if (state === 'done') return undefined;
  if (job.isOpen)
    return deadline.error(
      `After ${deadline.seconds} s, the job ${standing(job)}.`,
      `Nothing was cancelled. ${atDialog(context, job.target) ?? `Wait on with \`mam job wait ${id}\`.`}`,
    );
  return new MamError('job-not-done', `The job ${id} ended as ${state}: ${result}`, retryAdvice(id));
}

export async function waitForJob(context: Context, id: string, { timeout }: WaitOptions = {}): Promise<JobView> {
  const { jobs } = context.registry;
  const deadline = context.deadline(timeout ?? defaultTimeouts.job);
  let job = jobs.get(id);
  if (job.isOpen) refuseOwnWait(context, job.target);
  let checkedAt = 0;
  const warn = warnerOfStalls(context);
  await deadline.poll(async () => {
    // The monitor does the typing and notices a death, so a wait makes sure that there is one.
    if (context.clock.now() - checkedAt > monitorCheckMs) {
      checkedAt = context.clock.now();
      await ensureMonitor(context);
    }
    job = jobs.find(id) ?? { ...job, state: 'interrupted', result: 'a purge has deleted it', isOpen: 0 };
    if (job.isOpen)
      warn(atDialog(context, job.target) ?? (job.lastWords === null ? undefined : `The job ${standing(job)}.`));
    context.progress(`Waiting for the job ${id}, which is ${job.state}`);
    return !job.isOpen;
  });
  return { ...jobView(context, job), error: errorOf(context, job, deadline)?.toJSON() ?? null };
}

/** A job whose session has died must not show as open. */
function checkHolders(context: Context): Promise<unknown> {
  const { jobs, sessions } = context.registry;
  return refresh(
    context,
    sessions.active().filter(({ name }) => jobs.openFor(name).length > 0),
  );
}

export async function showJob(context: Context, id: string): Promise<JobView> {
  await checkHolders(context);
  return jobView(context, context.registry.jobs.get(id));
}

export async function listJobs(context: Context): Promise<JobView[]> {
  await checkHolders(context);
  return context.registry.jobs.all().map((job) => jobView(context, job));
}
