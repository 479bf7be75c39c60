import { collect } from '../../platform/collect.js';
import { MamError } from '../../platform/errors.js';
import { checkCount, checkSize, checkText, maxBytes, maxCount } from '../../platform/limits.js';
import { variablesOfAncestors } from '../../platform/processes/ancestors.js';
import { launchVariable } from '../../platform/processes/end-processes.js';
import { actingAs } from '../../sessions/context/authority.js';
import type { Job } from '../../store/jobs.js';
import type { Verdict } from '../../store/loop-row.js';
import type { Incarnation, Session } from '../../store/session-row.js';
import { checkName, settingsFrom } from '../../store/settings/given.js';
import type { WorkContext } from '../context.js';
import { acceptsLateResult } from '../loops/agents/seats.js';
import { whyJobWaits } from './order.js';
import { endJob, eventFieldsOf } from './outcomes.js';
import { disclosureText, overlapsOf } from './overlap.js';
import { jobText } from './text.js';
import type { JobView } from './view.js';
import { jobView } from './view.js';

/** How an outside chat says who it is. A session's own variables say it otherwise. */
export interface Identity {
  as?: string;
  generation?: number;
}

function speaker(context: WorkContext, { as: name, generation }: Identity): Incarnation {
  if (name !== undefined && generation !== undefined) return { name, generation };
  if (name === undefined && generation === undefined && context.caller) return context.caller;
  throw new MamError(
    'usage',
    'Only the session that has a job can answer it.',
    'Run this inside that session, or give both --as NAME and --generation N.',
  );
}

function refuseIfBusy({ registry }: WorkContext, name: string, job: Job): void {
  const held = registry.jobs.inHandOf(name);
  if (held && held.id !== job.id)
    throw new MamError('open-jobs', `${name} already holds the job ${held.id}.`, 'Report or decline that one first.');
}

/** A session that had the job before, and has not been shown its new attempt, can only be answering the old one. */
function refuseIfRetryUnseen({ registry }: WorkContext, job: Job, { name, status }: Session): void {
  const hadItBefore = job.earlierAttempts.some(({ session }) => session === name);
  if (!hadItBefore || registry.envelopes.pendingFor(name, 'job', job.id).length === 0) return;
  throw new MamError(
    'refused',
    `Your attempt at the job ${job.id} has ended. The job has been offered again, and you have not seen that offer yet.`,
    status === 'external'
      ? `Take it on anew with \`mam job accept ${job.id}\`.`
      : 'End your turn, and the new offer will arrive.',
  );
}

function refuseIfWaiting(context: WorkContext, job: Job): void {
  if (job.isWaiting)
    throw new MamError('refused', `The job ${job.id} ${whyJobWaits(context, job)}.`, 'Do not start it yet.');
}

/** The session that this command runs in. Its own variables may be forged, but those of the processes above it stay. */
async function sessionAround({ registry, processes, surroundings }: WorkContext): Promise<string | undefined> {
  const launches = new Map(registry.sessions.active().map(({ name, launch }) => [launch?.id ?? name, name]));
  const all = [surroundings.env, ...(await collect(variablesOfAncestors(processes)))];
  return all.map((env) => launches.get(env[launchVariable] ?? '')).findLast(Boolean);
}

/** A session may speak as an outside chat, but never for another session or in a loop. A builder could pass its own review. */
async function refuseImpostor(context: WorkContext, id: string, { name }: Incarnation): Promise<void> {
  const { jobs, sessions } = context.registry;
  if (!jobs.find(id)?.loop && sessions.find(name)?.status === 'external') return;
  const other = [context.caller?.name, await sessionAround(context)].find((it) => it !== undefined && it !== name);
  if (other)
    throw new MamError(
      'not-permitted',
      `${other} may not answer a job for ${name}.`,
      'Leave that job to its own session.',
    );
}

/** Runs `work` only if the speaker is the current launch of the session that has this open job. */
async function answering(
  context: WorkContext,
  id: string,
  identity: Identity,
  work: (context: WorkContext, job: Job, session: Session) => Job,
  { mayBeLate = false } = {},
): Promise<JobView> {
  const who = speaker(context, identity);
  await refuseImpostor(context, id, who);
  return actingAs(context, who, (session) => {
    const job = context.registry.jobs.get(id);
    const drop = 'Do not work on it.';
    if (job.target !== session.name)
      throw new MamError('not-permitted', `The job ${id} is not for ${session.name}.`, drop);
    if (mayBeLate && acceptsLateResult(context, job)) return jobView(context, work(context, job, session));
    if (job.generation !== session.generation) {
      throw new MamError(
        'stale-generation',
        `The job ${id} was for generation ${job.generation} of ${session.name}, and is ${job.state}.`,
        drop,
      );
    }
    if (!job.isOpen) throw new MamError('refused', `The job ${id} has already ended as ${job.state}.`, drop);
    refuseIfWaiting(context, job);
    // Nothing is typed to an outside chat, so accepting is how it shows that it has seen an offer.
    if (work !== accept || session.status !== 'external') refuseIfRetryUnseen(context, job, session);
    return jobView(context, work(context, job, session));
  });
}

function accept(context: WorkContext, job: Job, { name }: Session): Job {
  const { jobs, envelopes, events } = context.registry;
  refuseIfBusy(context, name, job);
  // The agent has found the job by itself, so typing it would offer it twice.
  const [offer] = envelopes.pendingFor(name, 'job', job.id);
  if (offer) envelopes.update(offer.id, { state: 'cancelled', reason: 'job-accepted', isSettled: 1 });
  const accepted = jobs.update(job.id, { state: 'accepted', sharedCheckout: overlapsOf(context, job) });
  if (job.state !== 'accepted') events.add('job-accepted', name, eventFieldsOf(accepted));
  return accepted;
}

export async function acceptJob(context: WorkContext, id: string, identity: Identity = {}): Promise<JobView> {
  const view = await answering(context, id, identity, accept);
  return { ...view, instructions: view.sharedCheckout.length > 0 ? disclosureText(view.sharedCheckout) : null };
}

export function noteJob(context: WorkContext, id: string, text: string, identity: Identity = {}): Promise<JobView> {
  checkText(text, 'note');
  return answering(context, id, identity, (_, job, { name }) => {
    const notes = [...job.notes, { at: context.clock.now(), text, session: name }];
    const hint = 'Put what is left to say in the report.';
    checkCount(notes.length, 'notes on a job', maxCount.notesOfJob, hint);
    checkSize(notes.map((note) => note.text).join(''), "text of this job's notes", maxBytes.notes, hint);
    return context.registry.jobs.update(id, { notes });
  });
}

export function declineJob(context: WorkContext, id: string, text: string, identity: Identity = {}): Promise<JobView> {
  checkText(text, 'reason');
  return answering(context, id, identity, (_, job) => endJob(context, job, 'declined', text));
}

export interface ReportOptions extends Identity {
  /** The job could not be done. */
  failed?: boolean;
  /** Required for a loop's review, and refused for any other job. */
  verdict?: Verdict;
}

function checkVerdict({ id, step }: Job, { failed, verdict }: ReportOptions): void {
  const isNeeded = step === 'review' && !failed;
  if (isNeeded && verdict !== 'pass' && verdict !== 'fail')
    throw new MamError(
      'usage',
      `The job ${id} is a review, so its report needs a verdict.`,
      'Run the command again with --verdict pass or --verdict fail.',
    );
  if (!isNeeded && verdict !== undefined)
    throw new MamError(
      'usage',
      failed
        ? '--failed says that you could not do the job, so it has no verdict.'
        : `The job ${id} is no loop's review.`,
      `Leave out ${failed ? '--failed' : '--verdict'}.`,
    );
}

export function reportJob(
  context: WorkContext,
  id: string,
  text: string,
  options: ReportOptions = {},
): Promise<JobView> {
  checkText(text, 'report');
  return answering(
    context,
    id,
    options,
    (_, job) => {
      checkVerdict(job, options);
      return endJob(context, job, options.failed ? 'failed' : (options.verdict ?? 'done'), text);
    },
    { mayBeLate: true },
  );
}

/** The row of an outside chat. Coming back without its generation, a chat gets a new one, which fences the old. */
function enrol(context: WorkContext, name: string): Session {
  const { sessions, jobs } = context.registry;
  const existing = sessions.find(name);
  if (!existing) {
    const settings = settingsFrom({ cwd: '.', sharedHome: true }, context.surroundings);
    return sessions.add({
      name,
      uuid: crypto.randomUUID(),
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

export function takeJob(context: WorkContext, id: string, identity: Identity = {}): JobView {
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
    refuseIfWaiting(context, job);
    registry.resets.refuseIfTarget(session.name);
    const { name, generation } = session;
    const offer = registry.attempts.latestAtJob(id);
    if (offer) registry.attempts.update(offer, { session: name, generation, startedAt: context.clock.now() });
    const taken = accept(context, registry.jobs.update(id, { target: name, generation }), session);
    return { ...jobView(context, taken), instructions: jobText(context, taken) };
  };
  const { as: name, generation } = identity;
  if (name === undefined || generation !== undefined) return actingAs(context, speaker(context, identity), take);
  checkName(name);
  return registry.transaction(() => take(enrol(context, name)));
}
