import { titleOf } from '../../platform/quoting.js';
import type { EventName, LoggedEvent } from '../../store/events.js';
import type { WorkContext } from '../context.js';
import { isRevivedByLoop } from '../loops/agents/seats.js';
import { isOperatorsStop } from '../loops/engine/halting.js';
import { queueStateOf } from '../loops/engine/queue-state.js';

/** What a person is told of an event. Both texts can hold an agent's words. */
export interface Notice {
  session: string | null;
  title: string;
  body: string;
}

export const noticedEvents: EventName[] = [
  'attention',
  'job-ended',
  'job-moved',
  'loop-ended',
  'loop-waiting',
  'may-sleep',
  'queue-halted',
  'run-ended',
];

function noticeOfLoop(context: WorkContext, { event, session, fields }: LoggedEvent): Notice | undefined {
  const loop = context.registry.loops.find(fields.loopId ?? '');
  const { streak } = queueStateOf(context);
  // The halt has been announced.
  if (loop && streak?.probe === loop.id && streak.cause === loop.cause) return undefined;
  if (!loop || fields.loopState === 'cancelled' || isOperatorsStop(loop.cause)) return undefined;
  // The end of its run says so.
  if (fields.loopState === 'passed' && loop.run !== null) return undefined;
  const news = event === 'loop-waiting' ? 'waits for you' : fields.loopState === 'passed' ? 'has passed' : 'needs you';
  return { session, title: `The loop ${loop.id} ${news}`, body: `${titleOf(loop)}: ${fields.detail ?? ''}` };
}

/** The notice for an event: a session or a loop needs a person, a loop has ended, or a job has moved or ended without the operator's doing. */
export function noticeOf(context: WorkContext, logged: LoggedEvent): Notice | undefined {
  const { registry } = context;
  const { event, session, fields } = logged;
  if (event === 'loop-ended' || event === 'loop-waiting') return noticeOfLoop(context, logged);
  if (event === 'may-sleep') return { session, title: 'This machine may sleep', body: String(fields.detail ?? '') };
  if (event === 'queue-halted') return { session, title: 'No more loops start', body: String(fields.detail ?? '') };
  if (event === 'run-ended') return { session, title: 'The run has ended', body: String(fields.detail ?? '') };
  if (event === 'attention') {
    // The loop announces itself, and starts a session again that has died.
    if (fields.reason === 'loop' || (fields.reason === 'died' && isRevivedByLoop(context, session ?? '')))
      return undefined;
    const row = registry.sessions.find(session ?? '');
    // By now someone may have seen to it, as when `mam up` finds a session dead and resumes it.
    const stillHolds = fields.reason === 'died' ? row?.ended : row?.attention?.reason === fields.reason;
    return stillHolds
      ? { session, title: `${session} needs you (${fields.reason})`, body: String(fields.detail ?? '') }
      : undefined;
  }
  if (event === 'job-moved') {
    const moved = registry.jobs.find(fields.jobId ?? '');
    return moved && fields.cause === 'limit'
      ? { session, title: `${session} is at a limit: its job has moved to ${fields.to}`, body: titleOf(moved) }
      : undefined;
  }
  const job = event === 'job-ended' && fields.from === null && registry.jobs.find(fields.jobId ?? '');
  // The operator has done the first themselves, and hears of a death as such.
  if (!job || job.loop || fields.state === 'cancelled' || ['stopped', 'paused', 'died'].includes(job.cause ?? ''))
    return undefined;
  return { session, title: `${session ?? 'mam'}: job ${fields.state}`, body: titleOf(job) };
}
