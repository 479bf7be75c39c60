import type { Job } from '../../store/jobs.js';
import type { WorkContext } from '../context.js';
import { jobText } from './text.js';
// A job that is added with `--after` gets its envelope only once each job that it waits for is done.

export const isReady = ({ registry: { jobs } }: WorkContext, { after }: Job) =>
  after.every((id) => jobs.find(id)?.state === 'done');

/** Why a job has not been delivered yet, if it waits for others. */
export function whyJobWaits({ registry: { jobs } }: WorkContext, { isWaiting, after }: Job): string | null {
  if (!isWaiting) return null;
  const undone = after.map((id) => ({ id, job: jobs.find(id) })).filter(({ job }) => job?.state !== 'done');
  const stuck = undone.find(({ job }) => !job?.isOpen);
  if (!stuck) return `waits for ${undone.map(({ id }) => id).join(', ')}`;
  return stuck.job
    ? `waits for a retry of ${stuck.id}, which ended as ${stuck.job.state}`
    : `waits for ${stuck.id}, which has been deleted`;
}

/** Queues the envelope of a job whose turn has come. The caller holds a transaction. */
export function queueOffer(context: WorkContext, { id, target }: Job): void {
  const { jobs, envelopes, sessions } = context.registry;
  const job = jobs.update(id, { isWaiting: 0 });
  if (target !== null)
    envelopes.add(sessions.get(target), {
      kind: 'job',
      job: id,
      sender: job.issuer,
      text: jobText(context, job),
      briefOf: job.brief?.of,
    });
}
