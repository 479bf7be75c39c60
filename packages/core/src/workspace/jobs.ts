import type { Identity } from '../jobs/answer.js';
import type { JobOptions } from '../jobs/issue.js';
import type { JobView } from '../jobs/view.js';
import type { Context } from './context.js';
import { operator } from './operations.js';

const answer = () => import('../jobs/answer.js');
const issue = () => import('../jobs/issue.js');
const wait = () => import('../jobs/wait.js');

/** The `mam job` commands. */
export interface Jobs {
  add(text: string, options?: JobOptions): Promise<JobView>;
  accept(id: string, identity?: Identity): Promise<JobView>;
  decline(id: string, text: string, identity?: Identity): Promise<JobView>;
  note(id: string, text: string, identity?: Identity): Promise<JobView>;
  report(id: string, text: string, options?: Identity & { failed?: boolean }): Promise<JobView>;
  take(id: string, identity?: Identity): Promise<JobView>;
  cancel(id: string, reason?: string): Promise<JobView>;
  retry(id: string, options?: Pick<JobOptions, 'to' | 'wait' | 'timeout'>): Promise<JobView>;
  wait(id: string, options?: { timeout?: number }): Promise<JobView>;
  show(id: string): Promise<JobView>;
  list(): Promise<JobView[]>;
}

export function jobsOf(context: Context): Jobs {
  const run = operator(context);
  return {
    add: (text, options = {}) => run(issue, (it) => it.addJob(context, text, options)),
    accept: (id, identity = {}) => run(answer, (it) => it.acceptJob(context, id, identity)),
    decline: (id, text, identity = {}) => run(answer, (it) => it.closeJob(context, id, 'declined', text, identity)),
    note: (id, text, identity = {}) => run(answer, (it) => it.noteJob(context, id, text, identity)),
    report: (id, text, options = {}) =>
      run(answer, (it) => it.closeJob(context, id, options.failed ? 'failed' : 'done', text, options)),
    take: (id, identity = {}) => run(answer, (it) => it.takeJob(context, id, identity)),
    cancel: (id, reason) => run(issue, (it) => it.cancelJob(context, id, reason)),
    retry: (id, options = {}) => run(issue, (it) => it.retryJob(context, id, options)),
    wait: (id, options = {}) => run(wait, (it) => it.waitForJob(context, id, options)),
    show: (id) => run(wait, async (it) => (await it.listJobs(context, id))[0] as JobView),
    list: () => run(wait, (it) => it.listJobs(context)),
  };
}
