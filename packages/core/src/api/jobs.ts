import { collect } from '../platform/collect.js';
import type { WaitOptions } from '../platform/deadline.js';
import type { WorkContext } from '../work/context.js';
import type { ReportOptions } from '../work/jobs/answer.js';
import { acceptJob, declineJob, type Identity, noteJob, reportJob, takeJob } from '../work/jobs/answer.js';
import type { RetryOptions } from '../work/jobs/issue.js';
import { addJob, cancelJob, type JobOptions, retryJob } from '../work/jobs/issue.js';
import type { JobFilter } from '../work/jobs/list.js';
import { showJob, streamJobs } from '../work/jobs/list.js';
import type { PruneOptions } from '../work/jobs/prune.js';
import { pruneJobs } from '../work/jobs/prune.js';
import type { JobView } from '../work/jobs/view.js';
import { waitForJobs } from '../work/jobs/wait.js';
import { binderFor, bindStream } from './operations.js';

/** The `mam job` commands. */
export interface Jobs {
  add(text: string, options?: JobOptions): Promise<JobView>;
  accept(id: string, identity?: Identity): Promise<JobView>;
  decline(id: string, text: string, identity?: Identity): Promise<JobView>;
  note(id: string, text: string, identity?: Identity): Promise<JobView>;
  report(id: string, text: string, options?: ReportOptions): Promise<JobView>;
  take(id: string, identity?: Identity): Promise<JobView>;
  cancel(id: string, reason?: string): Promise<JobView>;
  retry(id: string, options?: RetryOptions): Promise<JobView>;
  wait(id: string, options?: WaitOptions): Promise<JobView>;
  /** Waits until all have ended, and gives them in this order. */
  wait(ids: readonly string[], options?: WaitOptions): Promise<JobView[]>;
  show(id: string): Promise<JobView>;
  list(filter?: JobFilter): Promise<JobView[]>;
  /** What `list` gives, one job at a time, so that memory stays flat. */
  stream(filter?: JobFilter): AsyncIterable<JobView>;
  prune(options: PruneOptions): Promise<{ pruned: number }>;
}

export function jobsOf(context: WorkContext): Jobs {
  const bind = binderFor(context);
  const stream = bindStream(context, streamJobs);
  return {
    add: bind(addJob),
    accept: bind(acceptJob),
    decline: bind(declineJob),
    note: bind(noteJob),
    report: bind(reportJob),
    take: bind(takeJob),
    cancel: bind(cancelJob),
    retry: bind(retryJob),
    wait: bind(waitForJobs) as Jobs['wait'],
    show: bind(showJob),
    list: (filter) => collect(stream(filter)),
    stream,
    prune: bind(pruneJobs),
  };
}
