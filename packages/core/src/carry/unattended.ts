import { folderOf } from '../context/adapter-context.js';
import type { Context } from '../context/context.js';
import { withEnvironmentOfAgent } from '../context/operator-environment.js';
import { callOffOwnRetry } from '../delivery/carry-on.js';
import { holdOf } from '../ledger/failures.js';
import { moveJob, passOn } from '../ledger/job-offers.js';
import { objectionToRole } from '../ledger/loop-roles.js';
import { atLimit } from '../ledger/notices.js';
import { obstacleTo } from '../ledger/outbox.js';
import { isDueForHandover } from '../observe/fullness.js';
import { observe } from '../observe/observe.js';
import { collectReplies } from '../observe/replies.js';
import { ifFree } from '../reconcile/exclusive.js';
import type { Job } from '../registry/jobs.js';
import type { Session } from '../registry/session-row.js';
import { writeBrief } from './brief.js';
import { handOverLocked } from './handover.js';

// The hand-overs that the monitor makes by itself.

/**
 * The session that a limited one's job goes to. After its own fallbacks come those that the job has left at a limit,
 * and theirs, so that it goes to whichever lifts first. A limit that has moved a job lifts only once a request has
 * succeeded, so no job goes back and forth between sessions that cannot work.
 */
function fallbackFor(context: Context, session: Session, job: Job): Session | undefined {
  const { sessions, resets } = context.registry;
  const left = job.earlierAttempts.flatMap(
    (attempt) => (attempt.result === atLimit(attempt.session) && sessions.find(attempt.session ?? '')) || [],
  );
  const names = [...session.settings.fallback, ...left.flatMap(({ name, settings }) => [name, ...settings.fallback])];
  return names
    .flatMap((name) => sessions.find(name) ?? [])
    .find(
      (other) =>
        other.status === 'running' &&
        !holdOf(other) &&
        other.name !== job.issuer &&
        !objectionToRole(context, job, other) &&
        folderOf(context, other) === folderOf(context, session) &&
        !resets.unfinished().includes(other.name),
    );
}

function movesOf(context: Context, name: string): { job: Job; to: Session }[] {
  const session = context.registry.sessions.find(name);
  if (session?.failure?.kind !== 'limit') return [];
  return context.registry.jobs.openFor(name).flatMap((job) => {
    const to = fallbackFor(context, session, job);
    return to ? { job, to } : [];
  });
}

async function fallBack(context: Context, name: string): Promise<void> {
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
  const held = jobs.heldBy(name);
  const brief = held && (await writeBrief(context, sight.session, held));
  sessions.fenced(sight.session, () => {
    for (const { job, to } of movesOf(context, name)) {
      if (brief && job.id === held.id) passOn(context, job, to, brief, atLimit(name));
      // A job that waited in the queue keeps the brief that it may have come with.
      else moveJob(context, job, to, job.brief, atLimit(name));
    }
  });
}

async function handOverFull(context: Context, name: string): Promise<void> {
  const { sessions, envelopes } = context.registry;
  const session = (await observe(context, name))?.session;
  if (!session || obstacleTo(session, envelopes.inFlight(name)) || !isDueForHandover(context, session)) return;
  sessions.update(session, { isJustHandedOver: 1 });
  await handOverLocked(await withEnvironmentOfAgent(context, name), name, {});
}

/** Moves a limited session's jobs to a fallback, or a full session to a fresh conversation, if either is due. */
export async function carryIfDue(context: Context, name: string): Promise<void> {
  const session = context.registry.sessions.find(name);
  if (session?.status !== 'running') return;
  if (movesOf(context, name).length > 0) await ifFree(context, name, () => fallBack(context, name));
  else if (isDueForHandover(context, session)) await ifFree(context, name, () => handOverFull(context, name));
}
