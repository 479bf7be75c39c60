import { isoTime } from '../../platform/clock.js';
import type { LoggedEvent } from '../../store/events.js';
import type { Job } from '../../store/jobs.js';
import type { WorkContext } from '../context.js';
import type { JobView } from '../jobs/view.js';
import { jobView } from '../jobs/view.js';

/** An entry of the event log. docs/monitoring.md lists each event with its further fields. */
export interface EventView {
  /** Rises with each event, and never repeats. Pass the last one seen as `after`. */
  seq: number;
  /** An ISO 8601 time. */
  at: string;
  /** Later versions may add events. */
  event: string;
  session: string | null;
  workspace: string;
  /** On `job-ended` and `handover-failed`: the job as that attempt left it. */
  job?: JobView;
  [field: string]: unknown;
}

function jobOf(context: WorkContext, { session, at, fields }: LoggedEvent): JobView {
  const { jobId: id = '', attempt = 1, state = 'interrupted', from = null, generation = null } = fields;
  const job = context.registry.jobs.find(id);
  if (job) return jobView(context, asAfterAttempt(job, attempt));
  // A purge or a prune has deleted the job, so only what the event itself says is left.
  const known = { id, state, generation, target: session, issuer: from, createdAt: at, offeredAt: at, endedAt: at };
  const texts = {
    key: null,
    text: '',
    result: null,
    lastWords: null,
    brief: null,
    paths: [],
    sharedCheckout: [],
    notes: [],
  };
  const outsideLoops = {
    loop: null,
    step: null,
    round: null,
    seat: null,
    cause: null,
    verdict: null,
    isWaiting: 0,
  } as const;
  return jobView(context, { ...known, ...texts, ...outsideLoops, after: [], earlierAttempts: [], seq: 0, isOpen: 0 });
}

function asAfterAttempt(job: Job, number: number): Job {
  const attempt = job.earlierAttempts[number - 1];
  if (!attempt) return job;
  const { session: target, startedAt: offeredAt, ...outcome } = attempt;
  return { ...job, ...outcome, target, offeredAt, earlierAttempts: job.earlierAttempts.slice(0, number - 1) };
}

export function eventView(context: WorkContext, logged: LoggedEvent): EventView {
  const { seq, at, event, session, fields } = logged;
  const job = (event === 'job-ended' || event === 'handover-failed') && { job: jobOf(context, logged) };
  return { seq, at: isoTime(at), event, session, workspace: context.paths.workspace, ...fields, ...job };
}
