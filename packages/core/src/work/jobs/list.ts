import { dayMs } from '../../platform/clock.js';
import { MamError } from '../../platform/errors.js';
import { refresh } from '../../sessions/reconcile/refresh.js';
import type { JobSelection } from '../../store/jobs.js';
import type { JobState, JobStateFilter } from '../../store/states.js';
import { endedJobStates, jobStateFilters, openJobStates } from '../../store/states.js';
import type { WorkContext } from '../context.js';
import type { JobView } from './view.js';
import { jobView } from './view.js';

/** Each part that is given narrows the list. A job's age counts from its end, or while it is open from its creation. */
export interface JobFilter {
  /** Any of these. `open` and `ended` stand for their states. */
  state?: readonly JobStateFilter[];
  /** A session that the job is or was for, or came from. */
  session?: string;
  /** Days. */
  olderThan?: number;
  /** Days. */
  newerThan?: number;
  /** Of the ended jobs, only this many: those that ended last. */
  last?: number;
}

export function daysAgo({ clock }: WorkContext, days: number): number {
  if (typeof days === 'number' && days >= 0) return clock.now() - days * dayMs;
  throw new MamError('usage', `${days} is not a number of days.`, 'Give 0 or more, such as 30 or 0.5.');
}

function statesOf(filter: JobStateFilter): readonly JobState[] {
  if (!jobStateFilters.includes(filter))
    throw new MamError('usage', `A job has no state "${filter}".`, `Use one of ${jobStateFilters.join(', ')}.`);
  if (filter === 'open') return openJobStates;
  return filter === 'ended' ? endedJobStates : [filter];
}

/** A job whose session has died must not show as open. */
function checkHolders(context: WorkContext): Promise<unknown> {
  const { jobs, sessions } = context.registry;
  const holders = jobs.currentBySession();
  return refresh(
    context,
    sessions.active().filter(({ name }) => holders.has(name)),
  );
}

export async function showJob(context: WorkContext, id: string): Promise<JobView> {
  await checkHolders(context);
  return jobView(context, context.registry.jobs.get(id));
}

/** The jobs, oldest first. */
export async function* streamJobs(context: WorkContext, filter: JobFilter = {}): AsyncGenerator<JobView> {
  const { state, session, olderThan, newerThan, last } = filter;
  const selection: JobSelection = {
    states: state?.length ? state.flatMap(statesOf) : undefined,
    session,
    before: olderThan === undefined ? undefined : daysAgo(context, olderThan),
    since: newerThan === undefined ? undefined : daysAgo(context, newerThan),
    lastEnded: last,
  };
  await checkHolders(context);
  let isEmpty = true;
  for (const job of context.registry.jobs.select(selection)) {
    isEmpty = false;
    yield jobView(context, job);
  }
  // A forgotten session still has its jobs, so only a name with none can be a mistake.
  if (isEmpty && session !== undefined && context.registry.sessions.lastGeneration(session) === 0)
    context.registry.sessions.get(session);
}
