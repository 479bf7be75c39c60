import { randomUUID } from 'node:crypto';
import { MamError } from '../base/errors.js';
import { actingAs } from '../context/authority.js';
import type { Context } from '../context/context.js';
import { checkName, settingsFrom } from '../context/settings.js';
import { endJob } from '../ledger/job-outcomes.js';
import { disclosureText, overlapsOf } from '../ledger/job-overlap.js';
import { jobText } from '../ledger/job-text.js';
import { type JobView, jobView } from '../ledger/job-view.js';
import { checkText } from '../ledger/text.js';
import type { Job } from '../registry/jobs.js';
import type { Incarnation, Session } from '../registry/sessions.js';

/** How an outside chat says who it is. A session's own variables say it otherwise. */
export interface Identity {
  as?: string;
  generation?: number;
}

function speaker(context: Context, { as: name, generation }: Identity): Incarnation {
  if (name !== undefined && generation !== undefined) return { name, generation };
  if (name === undefined && generation === undefined && context.caller) return context.caller;
  throw new MamError(
    'usage',
    'Only the session that has a job can answer it.',
    'Run this inside that session, or give both --as NAME and --generation N.',
  );
}

function refuseIfBusy({ registry }: Context, name: string, job: Job): void {
  const held = registry.jobs.heldBy(name);
  if (held && held.id !== job.id)
    throw new MamError('open-jobs', `${name} already holds the job ${held.id}.`, 'Report or decline that one first.');
}

/** Passes the generation check, then requires the job's binding to be the speaker's and still active. */
function answering(
  context: Context,
  id: string,
  identity: Identity,
  work: (job: Job, session: Session) => Job,
): JobView {
  return actingAs(context, speaker(context, identity), (session) => {
    const job = context.registry.jobs.get(id);
    const drop = 'Do not work on it.';
    if (job.target !== session.name)
      throw new MamError('not-permitted', `The job ${id} is not for ${session.name}.`, drop);
    if (job.generation !== session.generation) {
      throw new MamError(
        'stale-generation',
        `The job ${id} was for generation ${job.generation} of ${session.name}, and is ${job.state}.`,
        drop,
      );
    }
    if (!job.isOpen) throw new MamError('refused', `The job ${id} has already ended as ${job.state}.`, drop);
    return jobView(context, work(job, session));
  });
}

function accept(context: Context, job: Job, { name }: Session): Job {
  const { jobs, envelopes } = context.registry;
  refuseIfBusy(context, name, job);
  // The agent has found the job by itself, so typing it would offer it twice.
  const offer = envelopes
    .unsettled(name)
    .find((it) => it.kind === 'job' && it.job === job.id && it.state === 'pending');
  if (offer) envelopes.update(offer.id, { state: 'cancelled', reason: 'job-accepted', isSettled: 1 });
  return jobs.update(job.id, { state: 'accepted', sharedCheckout: overlapsOf(context, job) });
}

export function acceptJob(context: Context, id: string, identity: Identity = {}): JobView {
  const view = answering(context, id, identity, (job, session) => accept(context, job, session));
  return { ...view, instructions: view.sharedCheckout.length > 0 ? disclosureText(view.sharedCheckout) : null };
}

export function noteJob(context: Context, id: string, text: string, identity: Identity = {}): JobView {
  checkText(text, 'note');
  return answering(context, id, identity, ({ notes }) =>
    context.registry.jobs.update(id, { notes: [...notes, { at: context.clock.now(), text }] }),
  );
}

export function declineJob(context: Context, id: string, text: string, identity: Identity = {}): JobView {
  checkText(text, 'reason');
  return answering(context, id, identity, (job) => endJob(context, job, 'declined', text));
}

export function reportJob(
  context: Context,
  id: string,
  text: string,
  options: Identity & { failed?: boolean } = {},
): JobView {
  checkText(text, 'report');
  return answering(context, id, options, (job) => endJob(context, job, options.failed ? 'failed' : 'done', text));
}

/** The row of an outside chat. Coming back without its generation, a chat gets a new one, which fences the old. */
function enrol(context: Context, name: string): Session {
  const { sessions, jobs } = context.registry;
  const existing = sessions.find(name);
  if (!existing) {
    const settings = settingsFrom(context, { agent: '', cwd: '.', sharedHome: true });
    return sessions.add({
      name,
      uuid: randomUUID(),
      agent: '',
      settings,
      status: 'external',
      createdBy: null,
      realHome: '',
      intent: null,
    });
  }
  if (existing.status !== 'external' || jobs.openFor(name).length > 0) {
    throw new MamError(
      'name-taken',
      `The name ${name} is in use.`,
      'Choose another, or add the --generation that you were given.',
    );
  }
  const session = sessions.update(existing, { generation: sessions.nextGeneration(name) });
  context.registry.transferWork(session);
  return session;
}

export function takeJob(context: Context, id: string, identity: Identity = {}): JobView {
  const { registry } = context;
  const take = (session: Session) => {
    const job = registry.jobs.get(id);
    if (!job.isOpen || job.target !== null) {
      throw new MamError(
        'refused',
        `The job ${id} is not free: it is ${job.state}${job.target ? ` for ${job.target}` : ''}.`,
        'See `mam job list`.',
      );
    }
    registry.resets.refuseIfTarget(session.name);
    const taken = accept(
      context,
      registry.jobs.update(id, { target: session.name, generation: session.generation }),
      session,
    );
    return { ...jobView(context, taken), instructions: jobText(context, taken) };
  };
  const { as: name, generation } = identity;
  if (name === undefined || generation !== undefined) return actingAs(context, speaker(context, identity), take);
  checkName(name);
  return registry.transaction(() => take(enrol(context, name)));
}
