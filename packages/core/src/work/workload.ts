import { MamError } from '../platform/errors.js';
import type { Workload } from '../sessions/context/workload.js';
import { isSilent, needs } from '../sessions/ledger/attention.js';
import type { Loop } from '../store/loops.js';
import { membersOfLoop } from '../store/loops.js';
import type { Attention } from '../store/session-needs.js';
import type { Session } from '../store/session-row.js';
import type { WorkContext } from './context.js';
import { handToFreshConversation } from './jobs/offers.js';
import { whyJobWaits } from './jobs/order.js';
import { deliveryFailed, endJob, interruptJobs, jobDelivered, prepareDelivery, turnEnded } from './jobs/outcomes.js';
import { cancelLoopsOf } from './loops/outcomes.js';

/** A rebase in the user's checkout is usually over in a few minutes. */
const patienceMs = 10 * 60_000;

const waitsForPerson = ({ cause, waitingSince }: Loop, now: number) =>
  cause === 'base' || (cause === 'checkout' && now - (waitingSince ?? now) > patienceMs);

function attentionOf(context: WorkContext, session: Session, shown: Attention | null): Attention | null {
  const { jobs, loops } = context.registry;
  const held = jobs.inHandOf(session.name);
  // A loop reminds its agent once before it calls anyone.
  if (held?.loop && !held.wasReminded && loops.find(held.loop)?.state === 'running' && isSilent(context, session))
    return null;
  if (shown) return shown;
  const [loop] = loops.builtBy(session.name, ['needs-person']);
  if (loop) return needs('loop', `${loop.id} has stopped: ${loop.reason}`);
  const overdue = loops.builtBy(session.name, ['running']).find((it) => waitsForPerson(it, context.clock.now()));
  if (overdue) return needs('loop', `${overdue.id} waits: ${overdue.reason}`);
  const stuck = jobs.stuckFor(session.name);
  return stuck ? needs('dependency', `its job ${stuck.id} ${whyJobWaits(context, stuck)}`) : null;
}

function refuseIfInLoop({ registry: { loops } }: WorkContext, name: string, change: 'reset' | 'move'): void {
  const loop =
    change === 'move'
      ? loops.builtBy(name, ['running', 'needs-person'])[0]
      : loops.unfinished().find((it) => it.state === 'running' && membersOfLoop(it).includes(name));
  if (loop)
    throw new MamError(
      'refused',
      change === 'move'
        ? `${name} cannot move while it builds in the loop ${loop.id}.`
        : `${name} is a member of the running loop ${loop.id}.`,
      `Wait for it, or end it with \`mam loop cancel ${loop.id}\`.`,
    );
}

function removed(context: WorkContext, session: Session, how: 'purged' | 'forgotten'): string[] {
  const { jobs } = context.registry;
  const { name } = session;
  interruptJobs(context, session, `${name} was ${how}`);
  cancelLoopsOf(context, name, `${name} was ${how}`);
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
    openFor: (name) => jobs.openFor(name),
    currentBySession: () => new Map([...jobs.currentBySession()].map(([name, id]) => [name, jobs.get(id)])),
    isOpen: (id) => Boolean(jobs.find(id)?.isOpen),
    awaitsResults: (name) => jobs.hasOpenFrom(name),
    lostIn: (launch) => jobs.interruptedIn(launch).flatMap(({ id, loop }) => (loop ? [] : id)),
    attentionOf: (session, shown) => attentionOf(context, session, shown),
    refuseIfInLoop: (name, change) => refuseIfInLoop(context, name, change),
    textToType: (envelope) => prepareDelivery(context, envelope),
    delivered: (envelope) => jobDelivered(context, envelope),
    notDelivered: (envelope, reason) => deliveryFailed(context, envelope, reason),
    withdrawn: (id) => void endJob(context, jobs.get(id), 'cancelled', 'its envelope was cancelled'),
    turnEnded: (session, said) => turnEnded(context, session, said),
    launchEnded: (session, how) =>
      interruptJobs(context, session, `${session.name} ${how === 'died' ? 'died' : 'was stopped'}`),
    carriedOver(before, session, brief) {
      context.registry.transferWork(session);
      if (brief) handToFreshConversation(context, before, session, brief);
    },
    wasReset: (name) => jobs.eraseQuotes(name),
    removed: (session, how) => removed(context, session, how),
  };
}
