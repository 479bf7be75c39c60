import { sessionContext } from '../../../sessions/context/adapter-context.js';
import { callOffOwnRetry } from '../../../sessions/delivery/carry-on.js';
import { isSilent } from '../../../sessions/ledger/attention.js';
import { needsPayment, outageOf, outageReason } from '../../../sessions/ledger/failures.js';
import { stallOf } from '../../../sessions/ledger/stalls.js';
import { processesSince } from '../../../sessions/observe/commands.js';
import { observe } from '../../../sessions/observe/observe.js';
import type { StepAttempt } from '../../../store/attempts.js';
import type { Job } from '../../../store/jobs.js';
import type { Loop } from '../../../store/loop-row.js';
import type { Session } from '../../../store/session-row.js';
import type { JobCause } from '../../../store/states.js';
import type { WorkContext } from '../../context.js';
import { noteIdle } from '../engine/idle.js';
import { skipSleep } from '../engine/sleep.js';
import type { Health, Player } from './player.js';

// Whether an agent that has a loop's job is getting on with it.

const minuteMs = 60_000;
/** How long a worker may stay at a dialog, take to get its job, and be busy without any sign of work. */
const patienceMs = { dialog: 2 * minuteMs, delivery: 5 * minuteMs, stillness: 15 * minuteMs };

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
  context.registry.attempts.note(attempt, { record: { end, since: now } });
  return false;
}

function inOutage(session: Session): Health | undefined {
  const outage = outageOf(session);
  if (!outage) return undefined;
  const cause = outage.kind === 'login' ? 'login' : needsPayment(outage) ? 'billing' : 'limit';
  return {
    is: 'waiting',
    cause,
    reason: `${session.name} waits: ${cause === 'billing' ? outage.message : outageReason(session)}`,
  };
}

export async function healthOf(
  context: WorkContext,
  loop: Loop,
  player: Player,
  job: Job,
  { seq }: StepAttempt,
): Promise<Health> {
  const { sessions, attempts } = context.registry;
  skipSleep(context);
  const attempt = attempts.find(seq) as StepAttempt;
  const session = sessions.get(job.target as string);
  const now = context.clock.now();
  const { sleptMs = 0, idle = [], pausedAt } = attempt.watch;
  const { countsFrom = Math.max(attempt.startedAt + sleptMs, idle.at(-1)?.[1] ?? 0) } = attempt.watch;
  const delay = inOutage(session) ?? player.delayOf(session, job);
  if (delay) {
    const isIdle = job.state !== 'queued' || (delay.is === 'waiting' && delay.cause === 'queue');
    if (pausedAt === undefined && isIdle) attempts.note(attempt, { pausedAt: now });
    return delay;
  }
  if (pausedAt !== undefined) {
    noteIdle(context, attempt, [pausedAt, now]);
    attempts.note(attempt, {
      pausedAt: null,
      ...(job.state !== 'queued' && { countsFrom: countsFrom + now - pausedAt }),
    });
    return { is: 'working' };
  }

  const failing = (cause: JobCause, reason: string): Health => ({ is: 'failing', cause, reason });
  const { activity, dialog, failure } = session;
  const lastedMs = now - session.activitySince;
  if (job.state !== 'queued' && isSilent(context, session))
    return failure ? failing('model', failure.message) : { is: 'silent' };
  if (now - countsFrom > loop.policy.stepTimeout * 1000)
    return failing('timeout', `it was not done in ${loop.policy.stepTimeout} s`);
  if (activity?.state === 'blocked' && lastedMs > patienceMs.dialog)
    return failing('dialog', `it stayed at a dialog: ${dialog?.text ?? ''}`);
  // Nobody is there to say whether a worker should keep trying. Once it has stopped, its record tells of the limit.
  if (session.worker && activity?.state === 'blocked' && activity.retryAfterLimit !== undefined) {
    const sight = await observe(context, session.name);
    if (sight && (await callOffOwnRetry(context, sight))) return { is: 'working' };
  }
  if (activity?.state === 'blocked')
    return { is: 'waiting', cause: 'dialog', reason: stallOf(context, session.name) as string };
  if (job.state === 'queued' && Math.min(now - countsFrom, lastedMs) > patienceMs.delivery)
    return failing('stuck', 'it did not take its job');
  if (activity?.state === 'busy' && (await isStuck(context, session, attempt)))
    return failing('stuck', 'it was busy, but wrote nothing and ran no command');
  return { is: 'working' };
}
