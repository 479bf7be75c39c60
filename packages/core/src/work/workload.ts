import { MamError } from '../platform/errors.js';
import { maxBytes } from '../platform/limits.js';
import type { Workload } from '../sessions/context/workload.js';
import { isSilent, needs } from '../sessions/ledger/attention.js';
import { isOfLoop } from '../store/attempts.js';
import type { Envelope } from '../store/envelopes.js';
import { isUnfinished, notesOf } from '../store/loop-row.js';
import type { Attention } from '../store/session-needs.js';
import type { Session } from '../store/session-row.js';
import type { WorkContext } from './context.js';
import { handToFreshConversation } from './jobs/offers.js';
import { whyJobWaits } from './jobs/order.js';
import { deliveryFailed, endJob, interruptJobs, jobDelivered, prepareDelivery, turnEnded } from './jobs/outcomes.js';
import { acceptsLateResult } from './loops/agents/seats.js';
import { briefOf } from './loops/engine/evidence.js';
import { hasLiveLoops } from './loops/engine/liveness.js';
import { cancelLoopsOf } from './loops/engine/outcomes.js';
import { queueStateOf } from './loops/engine/queue-state.js';
import { holdOn } from './loops/engine/slots.js';
import { revise } from './loops/revise.js';

function attentionOf(context: WorkContext, session: Session, shown: Attention | null): Attention | null {
  const { jobs, loops } = context.registry;
  const { name, worker } = session;
  // A loop reminds its agent, or tries again, before it calls anyone.
  const attempt = shown && isSilent(context, session) ? context.registry.attempts.latestOfSession(name) : undefined;
  const isSeenTo =
    attempt &&
    (worker || jobs.inHandOf(name)?.loop || (attempt.outcome === 'model' && loops.stateOf(attempt.loop) === 'running'));
  if (shown && !isSeenTo) return shown;
  const loop = loops
    .builtBy(name, ['needs-person', 'running'])
    .find(({ state, isPersonTold }) => state === 'needs-person' || isPersonTold);
  if (loop) return needs('loop', `${loop.id} ${loop.state === 'running' ? 'waits' : 'has stopped'}: ${loop.reason}`);
  const stuck = jobs.stuckFor(name);
  return stuck ? needs('dependency', `its job ${stuck.id} ${whyJobWaits(context, stuck)}`) : null;
}

function refuseIfInLoop({ registry: { loops, sessions } }: WorkContext, name: string, change: 'reset' | 'move'): void {
  const { worker } = sessions.find(name) ?? {};
  if (worker)
    throw new MamError(
      'refused',
      `${name} is a worker of the loop ${worker.loop}.`,
      'Steer that with `mam loop continue` or `mam loop cancel`.',
    );
  const [loop] = loops.withMember(name).filter(({ namedBuilder }) => change === 'reset' || namedBuilder === name);
  if (loop)
    throw new MamError(
      'refused',
      change === 'move'
        ? `${name} cannot move while it builds in the loop ${loop.id}.`
        : `${name} is a member of the unfinished loop ${loop.id}.`,
      `Wait for it, or end it with \`mam loop cancel ${loop.id}\`.`,
    );
}

/** What the operator tells an agent about a loop's job is for the reviewers too. */
function noteMessage(context: WorkContext, { kind, sender, session, text }: Envelope): void {
  const { jobs, loops, attempts } = context.registry;
  if (kind !== 'message' || sender !== null) return;
  const job = jobs.inHandOf(session) ?? jobs.find(attempts.latestOfSession(session)?.job ?? '');
  if (!job?.loop || job.step === 'review' || !(job.isOpen || acceptsLateResult(context, job))) return;
  const [loop, attempt] = [loops.get(job.loop), attempts.latestAtJob(job.id)];
  if (Buffer.byteLength([...notesOf(loop), text].join('')) > maxBytes.task || loop.publishing) return;
  const { revisions } = revise(context, loop, 'note', text);
  // The agent has had this one, and is up to date if it had the earlier ones.
  if (isOfLoop(attempt) && attempt.revision >= briefOf(loop)) attempts.update(attempt, { revision: revisions.length });
}

function launchEnded(context: WorkContext, session: Session, how: 'stopped' | 'died'): void {
  const cause = how === 'stopped' && queueStateOf(context).isPaused ? 'paused' : how;
  interruptJobs(context, session, `${session.name} ${how === 'died' ? 'died' : 'was stopped'}`, cause);
}

function removed(context: WorkContext, session: Session, how: 'purged' | 'forgotten'): string[] {
  const { jobs } = context.registry;
  const { name } = session;
  interruptJobs(context, session, `${name} was ${how}`, 'removed');
  cancelLoopsOf(context, session, `${name} was ${how}`);
  if (how === 'forgotten') {
    jobs.disown(name);
    return [];
  }
  return jobs.erase(name).map(({ id }) => id);
}

export function workloadOf(context: WorkContext): Workload {
  const { jobs } = context.registry;
  return {
    inHandOf: (name) => jobs.inHandOf(name),
    holdsJobsOf: (name) => Boolean(jobs.inHandOf(name) ?? holdOn(context, name)),
    openFor: (name) => jobs.openFor(name),
    currentBySession: () => new Map([...jobs.currentBySession()].map(([name, id]) => [name, jobs.get(id)])),
    isOpen: (id) => Boolean(jobs.find(id)?.isOpen),
    awaitsResults: (name) => jobs.hasOpenFrom(name),
    lostIn: (launch) => jobs.interruptedIn(launch).flatMap(({ id, loop }) => (loop ? [] : id)),
    attentionOf: (session, shown) => attentionOf(context, session, shown),
    refuseIfInLoop: (name, change) => refuseIfInLoop(context, name, change),
    loopOn(branch) {
      const loop = context.registry.loops.find(branch.replace(/^mam\//, ''));
      return loop && isUnfinished(loop) && loop.hasBegun ? loop.id : undefined;
    },
    grantsOf: (id) => context.registry.loops.get(id).policy.sandbox,
    baseOf: (id) => context.registry.loops.get(id).work.from ?? null,
    accountFiles: () =>
      [
        ...context.registry.sessions.withoutStoppedWorkers(),
        ...context.registry.loops.inState('running').flatMap(({ policy }) => Object.values(policy.workers)),
      ].flatMap(({ realHome, settings }) => [realHome || [], settings.envFile ?? []].flat()),
    needsSupervisor: () => hasLiveLoops(context),
    textToType: (envelope) => prepareDelivery(context, envelope),
    delivered(envelope) {
      jobDelivered(context, envelope);
      noteMessage(context, envelope);
    },
    notDelivered: (envelope, reason) => deliveryFailed(context, envelope, reason),
    withdrawn: (id) => void endJob(context, jobs.get(id), 'cancelled', 'its envelope was cancelled'),
    turnEnded: (session, said) => turnEnded(context, session, said),
    launchEnded: (session, how) => launchEnded(context, session, how),
    carriedOver(before, session, brief) {
      context.registry.transferWork(session);
      if (brief) handToFreshConversation(context, before, session, brief);
    },
    wasReset: (name) => jobs.eraseQuotes(name),
    removed: (session, how) => removed(context, session, how),
  };
}
