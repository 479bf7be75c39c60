import { writeBrief } from '../sessions/carry/brief.js';
import { folderOf } from '../sessions/context/adapter-context.js';
import { withEnvironmentOfAgent } from '../sessions/context/operator-environment.js';
import { callOffOwnRetry } from '../sessions/delivery/carry-on.js';
import { outageOf } from '../sessions/ledger/failures.js';
import { obstacleTo } from '../sessions/ledger/outbox.js';
import { isDueForHandover } from '../sessions/observe/fullness.js';
import { observe } from '../sessions/observe/observe.js';
import { collectReplies } from '../sessions/observe/replies.js';
import { ifFree } from '../sessions/reconcile/exclusive.js';
import type { Job } from '../store/jobs.js';
import type { Session } from '../store/session-row.js';
import type { WorkContext } from '../work/context.js';
import { handOverLocked } from '../work/jobs/handover.js';
import { atLimit, moveJob, passOn } from '../work/jobs/offers.js';
import { objectionToRole } from '../work/loops/agents/roles.js';

// The hand-overs that the monitor makes by itself.

/**
 * The session that a limited one's job goes to. After its own fallbacks come those that the job has left at a limit,
 * and theirs, so that it goes to whichever lifts first. A limit that has moved a job lifts only once a request has
 * succeeded, so no job goes back and forth between sessions that cannot work.
 */
function fallbackFor(context: WorkContext, session: Session, job: Job): Session | undefined {
  const { sessions, resets } = context.registry;
  const left = job.earlierAttempts.flatMap(
    (attempt) => (attempt.cause === 'limit' && sessions.find(attempt.session ?? '')) || [],
  );
  const names = [...session.settings.fallback, ...left.flatMap(({ name, settings }) => [name, ...settings.fallback])];
  return names
    .flatMap((name) => sessions.find(name) ?? [])
    .find(
      (other) =>
        other.status === 'running' &&
        !other.worker &&
        !outageOf(other) &&
        other.name !== job.issuer &&
        !objectionToRole(context, job, other) &&
        folderOf(context, other) === folderOf(context, session) &&
        !resets.unfinished().includes(other.name),
    );
}

function movesOf(context: WorkContext, name: string): { job: Job; to: Session }[] {
  const session = context.registry.sessions.find(name);
  // A worker's fallbacks are other workers, which its loop starts.
  if (session?.failure?.kind !== 'limit' || session.worker) return [];
  return context.registry.jobs.openFor(name).flatMap((job) => {
    const to = fallbackFor(context, session, job);
    return to ? { job, to } : [];
  });
}

async function fallBack(context: WorkContext, name: string): Promise<void> {
  const { sessions, jobs, envelopes } = context.registry;
  const sight = await observe(context, name);
  if (!sight) return;
  // An agent that means to try again would take the job up once more. The next round sees whether it has stopped.
  if (sight.activity.retryAfterLimit !== undefined) {
    if (!sight.activity.draft) await callOffOwnRetry(context, sight);
    return;
  }
  await collectReplies(context, sight.adapter, sight.session);
  if (sight.activity.state !== 'idle' || envelopes.inFlight(name).some(({ state }) => state !== 'unconfirmed')) return;
  const held = jobs.inHandOf(name);
  const brief = held && (await writeBrief(context, sight.session, held));
  sessions.fenced(sight.session, () => {
    for (const { job, to } of movesOf(context, name)) {
      if (brief && job.id === held.id) passOn(context, job, to, brief, atLimit(name), 'limit');
      // A job that waited in the queue keeps the brief that it may have come with.
      else moveJob(context, job, to, job.brief, atLimit(name), 'limit');
    }
  });
}

async function handOverFull(context: WorkContext, name: string): Promise<void> {
  const { sessions, envelopes } = context.registry;
  const session = (await observe(context, name))?.session;
  if (!session || obstacleTo(session, envelopes.inFlight(name)) || !isDueForHandover(context, session)) return;
  sessions.update(session, { isJustHandedOver: 1 });
  await handOverLocked(await withEnvironmentOfAgent(context, name), name, {});
}

/** Moves a limited session's jobs to a fallback, or a full session to a fresh conversation, if either is due. */
export async function carryIfDue(context: WorkContext, name: string): Promise<void> {
  const session = context.registry.sessions.find(name);
  if (session?.status !== 'running') return;
  if (movesOf(context, name).length > 0) await ifFree(context, name, () => fallBack(context, name));
  else if (isDueForHandover(context, session)) await ifFree(context, name, () => handOverFull(context, name));
}
