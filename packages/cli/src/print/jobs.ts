import type { JobView } from '@multi-agent-mux/core';
import { brief, facts, table } from './table.js';

const stateOf = ({ state, lastWords, result }: JobView) =>
  lastWords === null || result !== null ? state : `${state}, no report`;

export function jobTable(jobs: JobView[]): string {
  if (jobs.length === 0) return 'No jobs.';
  const rows = jobs.map((job) => [job.id, job.key, job.to, job.from ?? 'operator', stateOf(job), brief(job.title, 50)]);
  return table([['ID', 'KEY', 'TO', 'FROM', 'STATE', 'TITLE'], ...rows]);
}

export function jobDetails(job: JobView): string {
  return facts({
    id: job.id,
    key: job.key,
    state: stateOf(job),
    to: job.to && `${job.to} (generation ${job.generation})`,
    from: job.from ?? 'the operator',
    scope: job.scope.join('\n') || 'read-only',
    'shared with': job.sharedCheckout.map(({ session, state, title }) => `${session} (${state}): ${title}`).join('\n'),
    text: job.text,
    notes: job.notes.map(({ text }) => text).join('\n'),
    'last words': job.lastWords,
    result: job.result,
  });
}

/** What an agent reads after it has answered, so it is short. */
export function jobLine({ id, state, to, instructions }: JobView): string {
  const whose = to ? ` (${to})` : state === 'queued' ? ' for no session, until one runs `mam job take`' : '';
  return [`Job ${id} is ${state}${whose}.`, instructions].filter(Boolean).join('\n\n');
}
