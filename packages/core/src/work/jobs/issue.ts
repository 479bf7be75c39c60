import { resolve } from 'node:path';
import { prepareStateDir } from '../../git/state-dir.js';
import type { WaitOptions } from '../../platform/deadline.js';
import { MamError } from '../../platform/errors.js';
import { checkCount, checkSize, checkText, maxBytes, maxCount } from '../../platform/limits.js';
import { portable } from '../../platform/paths.js';
import { sessionContext } from '../../sessions/context/adapter-context.js';
import { asCaller, mayReach } from '../../sessions/context/authority.js';
import { nudger } from '../../sessions/delivery/send.js';
import { notePerson } from '../../sessions/ledger/failures.js';
import { requireAdmitting } from '../../sessions/ledger/outbox.js';
import { refuseCycle } from '../../sessions/ledger/waits.js';
import { refresh } from '../../sessions/reconcile/refresh.js';
import type { Job } from '../../store/jobs.js';
import type { Session } from '../../store/session-row.js';
import type { WorkContext } from '../context.js';
import { offerJob } from './offers.js';
import { endJob } from './outcomes.js';
import { realPathOf } from './overlap.js';
import type { JobView } from './view.js';
import { jobView } from './view.js';
import { awaitJobs } from './wait.js';

export interface JobOptions extends WaitOptions {
  /** Without it, the job waits for `take`. */
  to?: string;
  key?: string;
  scope?: string[];
  readOnly?: boolean;
  /** Jobs that must be done first. It then carries their results. */
  after?: string[];
  wait?: boolean;
}

export type RetryOptions = Pick<JobOptions, 'to' | 'wait'> & WaitOptions;

function refuseIfKeyOpen({ registry }: WorkContext, key: string | null): void {
  const twin = key !== null && registry.jobs.openWithKey(key);
  if (twin)
    throw new MamError(
      'open-jobs',
      `The open job ${twin.id} already has the key "${key}".`,
      `See \`mam job show ${twin.id}\`, or cancel it.`,
    );
}

function offer(context: WorkContext, job: Job, to: string | null): Job {
  const session = to === null ? undefined : requireAdmitting(context, to);
  if (session && !context.caller) notePerson(context, session.name);
  return offerJob(context, job, session, job.brief);
}

export async function warnIfMute(context: WorkContext, session: Session): Promise<void> {
  const { name, agent, launch } = session;
  if (!launch || launch.allowMam) return;
  if (!(await (await context.adapters.get(agent)).ask((it) => it.needsAllowMam(sessionContext(context, session)))))
    return;
  context.warn(
    `${name} will probably be unable to report without a person's approval. Run \`mam set ${name} --allow-mam\`, then \`mam restart ${name}\`.`,
  );
}

async function deliverOffer(context: WorkContext, { id, target }: Job, options: JobOptions): Promise<JobView> {
  const deliver = async () => {
    if (target === null) return;
    // It is only advice, and the nudge reports an adapter that fails.
    await warnIfMute(context, context.registry.sessions.get(target)).catch(() => undefined);
    await nudger(context, target)();
  };
  if (options.wait) return (await awaitJobs(context, [id], options, deliver))[0] as JobView;
  await deliver();
  return jobView(context, context.registry.jobs.get(id));
}

export async function addJob(context: WorkContext, text: string, options: JobOptions = {}): Promise<JobView> {
  checkText(text, 'job');
  const { to = null, key = null, scope = [], readOnly, after = [] } = options;
  checkCount(
    after.length,
    'jobs that one waits for',
    maxCount.awaitedByJob,
    'Let it wait for a job that waits for the others.',
  );
  checkSize(key ?? '', 'key', maxBytes.word);
  checkCount(scope.length, 'paths in the scope of a job', maxCount.scopesOfJob, 'Name their folders instead.');
  for (const path of scope) checkSize(path, 'path of a scope', maxBytes.word);
  if (readOnly && scope.length > 0)
    throw new MamError('usage', 'A read-only job has no --scope.', 'Leave one of them out.');
  const given = scope.map((path) =>
    portable(realPathOf(resolve(context.surroundings.cwd, path)), context.paths.workspace),
  );
  if (options.wait) refuseCycle(context, to);
  if (to === null && !context.caller) await prepareStateDir(context.paths, context.env);
  else if (to !== null) await refresh(context, [context.registry.sessions.get(to)]);

  const job = asCaller(context, (caller) => {
    refuseIfKeyOpen(context, key);
    for (const id of after) context.registry.jobs.get(id);
    const paths = readOnly || given.length > 0 ? given : null;
    return offer(context, context.registry.jobs.add({ text, key, paths, after, issuer: caller?.name ?? null }), to);
  });
  return deliverOffer(context, job, options);
}

function requireSay({ registry }: WorkContext, caller: Session | undefined, job: Job): void {
  const target = job.target === null ? undefined : registry.sessions.find(job.target);
  if (!caller || caller.name === job.issuer || caller.settings.lead || (target && mayReach(caller, target))) return;
  throw new MamError(
    'not-permitted',
    `${caller.name} did not issue the job ${job.id}.`,
    'Ask its issuer. To refuse a job of your own, decline it.',
  );
}

export function cancelJob(context: WorkContext, id: string, reason?: string): JobView {
  checkSize(reason ?? '', 'reason', maxBytes.text);
  return asCaller(context, (caller) => {
    const job = context.registry.jobs.get(id);
    requireSay(context, caller, job);
    if (!job.isOpen)
      throw new MamError('refused', `The job ${id} has already ended as ${job.state}.`, `See \`mam job show ${id}\`.`);
    return jobView(
      context,
      endJob(context, job, 'cancelled', reason ?? `cancelled by ${caller?.name ?? 'the operator'}`),
    );
  });
}

export async function retryJob(context: WorkContext, id: string, options: RetryOptions = {}): Promise<JobView> {
  await refresh(context, context.registry.sessions.active());
  const offered = asCaller(context, (caller) => {
    const job = context.registry.jobs.get(id);
    requireSay(context, caller, job);
    if (job.isOpen || job.state === 'done')
      throw new MamError(
        'refused',
        `The job ${id} is ${job.state}, so there is nothing to retry.`,
        `See \`mam job show ${id}\`.`,
      );
    if (options.wait) refuseCycle(context, options.to ?? job.target);
    refuseIfKeyOpen(context, job.key);

    return offer(context, job, options.to ?? job.target);
  });
  return deliverOffer(context, offered, options);
}
