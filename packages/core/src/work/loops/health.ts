import { sessionContext } from '../../sessions/context/adapter-context.js';
import { isSilent } from '../../sessions/ledger/attention.js';
import { needsPayment, outageOf, outageReason } from '../../sessions/ledger/failures.js';
import { stallOf } from '../../sessions/ledger/stalls.js';
import { processesSince } from '../../sessions/observe/commands.js';
import type { Job } from '../../store/jobs.js';
import type { Loop, LoopCause } from '../../store/loop-row.js';
import type { StoredFailure } from '../../store/session-needs.js';
import type { Session } from '../../store/session-row.js';
import type { JobCause } from '../../store/states.js';
import type { StepAttempt } from '../../store/step-attempts.js';
import type { WorkContext } from '../context.js';

// Whether an agent that has a loop's job is getting on with it.

const minuteMs = 60_000;
/** How long a worker may stay at a dialog, take to get its job, and be busy without any sign of work. */
const patienceMs = { dialog: 2 * minuteMs, delivery: 5 * minuteMs, stillness: 15 * minuteMs };

export type Health =
  | { is: 'working' }
  /** It is not the agent's fault, or a person has been called. */
  | { is: 'waiting'; cause: LoopCause; reason: string }
  | { is: 'silent' }
  /** The attempt is over. */
  | { is: 'failing'; cause: JobCause; reason: string };

/** A busy agent is stuck if its record has not grown for long, and no command of its runs. */
async function isStuck(context: WorkContext, session: Session, attempt: StepAttempt): Promise<boolean> {
  const { record, processesBefore = [] } = attempt.watch;
  const now = context.clock.now();
  const id = session.conversation?.id;
  if (!id || now - Math.max(record?.since ?? 0, session.activitySince) < patienceMs.stillness) return false;
  const adapter = await context.adapters.get(session.agent);
  const end = await adapter.ask((agent) => agent.transcriptEnd(sessionContext(context, session), id));
  // An adapter that gives 0 cannot tell.
  if (end > 0 && end === record?.end && (await processesSince(context, session, processesBefore)).length === 0)
    return true;
  context.registry.stepAttempts.note(attempt, { record: { end, since: now } });
  return false;
}

function inOutage({ name, worker }: Session, outage: StoredFailure, reason: string): Health {
  const cause = outage.kind === 'login' ? 'login' : needsPayment(outage) ? 'billing' : 'limit';
  // A second failure shows that it was no passing one. A named session calls a person by itself.
  if (cause !== 'limit' && worker && outage.tries > 1) return { is: 'failing', cause, reason: outage.message };
  return { is: 'waiting', cause, reason: `${name} waits: ${cause === 'billing' ? outage.message : reason}` };
}

/** What keeps the step's time from running, if anything does. */
function delayOf(context: WorkContext, session: Session, job: Job): Health | undefined {
  const { name, worker, activity, status } = session;
  const outage = outageOf(session);
  if (outage) return inOutage(session, outage, outageReason(session) as string);
  if (worker) return undefined;
  const stall = stallOf(context, name);
  if (stall && !isSilent(context, session))
    return { is: 'waiting', cause: activity?.state === 'blocked' ? 'dialog' : 'session', reason: stall };
  const other = job.state === 'queued' && context.registry.jobs.inHandOf(name);
  if (other) return { is: 'waiting', cause: 'session', reason: `${name} first finishes the job ${other.id}` };
  return job.state === 'queued' || status === 'external' ? { is: 'working' } : undefined;
}

export async function healthOf(context: WorkContext, loop: Loop, job: Job, attempt: StepAttempt): Promise<Health> {
  const { sessions, stepAttempts } = context.registry;
  const session = sessions.get(job.target as string);
  const now = context.clock.now();
  const { countsFrom = attempt.startedAt, pausedAt } = attempt.watch;
  const delay = delayOf(context, session, job);
  if (delay) {
    if (pausedAt === undefined && job.state !== 'queued') stepAttempts.note(attempt, { pausedAt: now });
    return delay;
  }
  if (pausedAt !== undefined) {
    stepAttempts.note(attempt, { pausedAt: null, countsFrom: countsFrom + now - pausedAt });
    return { is: 'working' };
  }

  const failing = (cause: JobCause, reason: string): Health => ({ is: 'failing', cause, reason });
  const { activity, dialog, failure } = session;
  const lastedMs = now - session.activitySince;
  if (job.state !== 'queued' && isSilent(context, session))
    return failure ? failing('model', failure.message) : { is: 'silent' };
  if (now - countsFrom > loop.setup.stepTimeout * 1000)
    return failing('timeout', `it was not done in ${loop.setup.stepTimeout} s`);
  if (activity?.state === 'blocked' && lastedMs > patienceMs.dialog)
    return failing('dialog', `it stayed at a dialog: ${dialog?.text ?? ''}`);
  if (activity?.state === 'blocked')
    return { is: 'waiting', cause: 'dialog', reason: stallOf(context, session.name) as string };
  if (job.state === 'queued' && Math.min(now - countsFrom, lastedMs) > patienceMs.delivery)
    return failing('stuck', 'it did not take its job');
  if (activity?.state === 'busy' && (await isStuck(context, session, attempt)))
    return failing('stuck', 'it was busy, but wrote nothing and ran no command');
  return { is: 'working' };
}
