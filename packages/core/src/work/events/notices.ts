import { titleOf } from '../../platform/quoting.js';
import type { EventName, LoggedEvent } from '../../store/events.js';
import type { WorkContext } from '../context.js';

/** What a person is told of an event. Both texts can hold an agent's words. */
export interface Notice {
  session: string | null;
  title: string;
  body: string;
}

export const noticedEvents: EventName[] = ['attention', 'job-ended', 'job-moved', 'loop-ended'];

/** Why a job moves to a fallback. */
export const atLimit = (name: string | null) => `${name} reached a usage limit`;

/** The notice for an event: a session needs a person, a loop has ended, or a job has moved or ended without the operator's doing. */
export function noticeOf({ registry }: WorkContext, { event, session, fields }: LoggedEvent): Notice | undefined {
  if (event === 'loop-ended')
    return fields.loopState === 'cancelled'
      ? undefined
      : {
          session,
          title: `The loop of ${session} ${fields.loopState === 'passed' ? 'has passed' : 'needs you'}`,
          body: String(fields.detail ?? ''),
        };
  if (event === 'attention') {
    // The end of the loop is announced in their place.
    if (fields.reason === 'loop' || (fields.reason === 'no-report' && registry.jobs.inHandOf(session ?? '')?.loop))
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
    return moved && fields.detail === atLimit(session)
      ? { session, title: `${session} is at a limit: its job has moved to ${fields.to}`, body: titleOf(moved) }
      : undefined;
  }
  const job = event === 'job-ended' && fields.from === null && registry.jobs.find(fields.jobId ?? '');
  // The operator has done the first themselves, and hears of a death as such.
  if (!job || job.loop || fields.state === 'cancelled' || /^\S+ (was stopped|died)$/.test(job.result ?? ''))
    return undefined;
  return { session, title: `${session ?? 'mam'}: job ${fields.state}`, body: titleOf(job) };
}
