import type { WaitOptions } from '../../platform/deadline.js';
import { type Deadline, defaultTimeouts, wasAborted } from '../../platform/deadline.js';
import { MamError } from '../../platform/errors.js';
import { monitorKeeper } from '../../sessions/context/ensure-monitor.js';
import { cancelEnvelope } from '../../sessions/ledger/outbox.js';
import { stallOf, warnerOfStalls } from '../../sessions/ledger/stalls.js';
import { asWaitFor } from '../../sessions/ledger/waits.js';
import type { Job } from '../../store/jobs.js';
import type { WorkContext } from '../context.js';
import { whyJobWaits } from './order.js';
import { retryAdvice } from './text.js';
import { type JobView, jobView } from './view.js';

function standing(context: WorkContext, job: Job): string {
  const { id, state, target, lastWords } = job;
  if (lastWords !== null) return `${id} is not done: ${target} ended its turn without a report, saying "${lastWords}"`;
  return `${id} is not done: it ${whyJobWaits(context, job) ?? `is still ${state}`}`;
}

/** It goes on only if someone acts. */
function isStuck({ registry }: WorkContext, { lastWords, isWaiting, after }: Job): boolean {
  const hasEndedUndone = (other: Job | undefined) => !other?.isOpen && other?.state !== 'done';
  return lastWords !== null || Boolean(isWaiting && after.some((id) => hasEndedUndone(registry.jobs.find(id))));
}

function errorOf(context: WorkContext, job: Job, deadline: Deadline): MamError | undefined {
  const { id, state, result } = job;
  if (state === 'done') return undefined;
  if (job.isOpen)
    return deadline.error(
      `After ${deadline.seconds} s, the job ${standing(context, job)}.`,
      `Nothing was cancelled. ${stallOf(context, job.target) ?? `Wait on with \`mam job wait ${id}\`.`}`,
    );
  return new MamError('job-not-done', `The job ${id} ended as ${state}: ${result}`, retryAdvice(id));
}

/** The caller gets these results from its wait, so they need not be typed as well. */
function cancelReplies(context: WorkContext, jobs: readonly Job[], began: number): void {
  const { caller, registry } = context;
  if (!caller || wasAborted(context.signal)) return;
  // A wait that has outlasted its turn runs in the background, where the agent may never read its output.
  if (registry.events.page(began, { session: caller.name, names: ['turn-ended'] }).length > 0) return;
  registry.transaction(() => {
    if (registry.sessions.find(caller.name)?.generation !== caller.generation) return;
    for (const { id, isOpen, earlierAttempts } of jobs) {
      // If the job has been retried since, its latest reply is not the one that this wait gives.
      if (isOpen || registry.jobs.find(id)?.earlierAttempts.length !== earlierAttempts.length) continue;
      const reply = registry.envelopes.pendingFor(caller.name, 'reply', id).at(-1);
      if (reply) cancelEnvelope(context, reply, 'returned-by-wait');
    }
  });
}

/** Waits until each job has ended. `first` runs once the wait is on record, for a caller that has yet to deliver one. */
export async function awaitJobs(
  context: WorkContext,
  ids: readonly string[],
  { timeout = defaultTimeouts.job }: WaitOptions,
  first?: () => Promise<void>,
): Promise<JobView[]> {
  const { registry } = context;
  let jobs = [...new Set(ids)].map((id) => registry.jobs.get(id));
  const began = registry.events.cursorBeforeLast(0);
  const keepMonitor = monitorKeeper(context);
  const warn = warnerOfStalls(context);
  const reread = (job: Job): Job =>
    registry.jobs.find(job.id) ?? {
      ...job,
      state: 'interrupted',
      result: 'a purge or a prune has deleted it',
      isOpen: 0,
    };

  return asWaitFor(
    context,
    jobs.map(({ id, target, isOpen }) => ({ job: id, target: isOpen ? target : null })),
    async () => {
      await first?.();
      const deadline = context.deadline(timeout);
      await deadline.poll(async () => {
        await keepMonitor();
        jobs = jobs.map((job) => (job.isOpen ? reread(job) : job));
        const open = jobs.filter(({ isOpen }) => isOpen);
        warn(
          open.map(
            (job) =>
              stallOf(context, job.target) ??
              (isStuck(context, job) ? `The job ${standing(context, job)}.` : undefined),
          ),
        );
        const [next, ...others] = open;
        if (next)
          context.progress(
            `Waiting for the job ${next.id}, which is ${next.state}${others.length > 0 ? `, and ${others.length} more` : ''}`,
          );
        return !next;
      });
      cancelReplies(context, jobs, began);
      return jobs.map((job) => ({
        ...jobView(context, job),
        error: errorOf(context, job, deadline)?.toJSON() ?? null,
      }));
    },
  );
}

/** Gives one job for one id, and an array for an array. */
export async function waitForJobs(context: WorkContext, ids: string | readonly string[], options: WaitOptions = {}) {
  const jobs = await awaitJobs(context, [ids].flat(), options);
  return typeof ids === 'string' ? (jobs[0] as JobView) : jobs;
}
