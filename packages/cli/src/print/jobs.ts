import type { JobView } from '@multi-agent-mux/core';
import type { Cell } from './table.js';
import { ageOf, brief, facts, shortTime, table } from './table.js';

export function jobState({ state, lastWords, result, waiting, verdict }: JobView): string {
  const remark = verdict ?? (waiting && 'waiting') ?? (lastWords !== null && result === null && 'no report');
  return remark ? `${state}, ${remark}` : state;
}

export function jobRow(job: JobView): Cell[] {
  const { id, key, to, from, title, createdAt, endedAt } = job;
  return [
    id,
    brief(key, 30),
    to,
    from ?? job.loop ?? 'operator',
    jobState(job),
    ageOf(endedAt ?? createdAt),
    brief(title, 50),
  ];
}

export const jobTable = (rows: Cell[][]) => table([['ID', 'KEY', 'TO', 'FROM', 'STATE', 'AGE', 'TITLE'], ...rows]);

/** What a wait for several jobs prints. Its errors say the rest about those that are not done. */
export function jobResults(jobs: JobView[]): string {
  return jobs.map((job) => `${jobLine(job)}${job.state === 'done' ? `\n${job.result}` : ''}`).join('\n\n');
}

function earlierAttempts({ attempts, to, state }: JobView): string {
  const isUnderWay = to !== null || state !== 'queued';
  return attempts
    .slice(0, isUnderWay ? -1 : undefined)
    .map(
      (attempt, index) =>
        `${index + 1}. ${attempt.session ?? 'nobody'}, ${attempt.state}${attempt.result ? `: ${attempt.result}` : ''}`,
    )
    .join('\n');
}

export function jobDetails(job: JobView): string {
  return facts({
    id: job.id,
    key: job.key,
    state: jobState(job),
    to: job.to && `${job.to} (generation ${job.generation})`,
    from: job.from ?? (job.loop ? `the loop ${job.loop}` : 'the operator'),
    after: job.waiting ?? job.after.join(', '),
    added: shortTime(job.createdAt),
    ended: job.endedAt && shortTime(job.endedAt),
    scope: job.scope.join('\n') || 'read-only',
    'shared with': job.sharedCheckout.map(({ session, state, title }) => `${session} (${state}): ${title}`).join('\n'),
    text: job.text,
    notes: job.notes.map(({ text }) => text).join('\n'),
    'last words': job.lastWords,
    result: job.result,
    'earlier attempts': earlierAttempts(job),
  });
}

/** What an agent reads after it has answered, so it is short. */
export function jobLine({ id, state, to, waiting, instructions }: JobView): string {
  const whose = to ? ` (${to})` : state === 'queued' ? ' for no session, until one runs `mam job take`' : '';
  return [`Job ${id} is ${state}${whose}.${waiting ? ` It ${waiting}.` : ''}`, instructions]
    .filter(Boolean)
    .join('\n\n');
}
