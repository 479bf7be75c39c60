import { isoTime } from '../../platform/clock.js';
import type { ErrorView } from '../../platform/errors.js';
import { titleOf } from '../../platform/quoting.js';
import type { Job, Offer, Overlap } from '../../store/jobs.js';
import { latestAttemptOf } from '../../store/jobs.js';
import type { Verdict } from '../../store/loop-row.js';
import type { JobState } from '../../store/states.js';
import type { WorkContext } from '../context.js';
import { whyJobWaits } from './order.js';
import { scopeOf } from './overlap.js';

export interface JobView {
  id: string;
  key: string | null;
  to: string | null;
  /** `null` for the operator. */
  from: string | null;
  state: JobState;
  generation: number | null;
  /** The real paths in which it may write; none if it is read-only. */
  scope: string[];
  sharedCheckout: Overlap[];
  /** The report, or why the job ended without one. */
  result: string | null;
  title: string;
  text: string;
  notes: { at: string; text: string }[];
  /** What the agent last said, if its turn ended while the job was open. */
  lastWords: string | null;
  /** Times are in ISO 8601. */
  createdAt: string;
  /** `null` while it is open, and for a job that ended under a release that kept no such time. */
  endedAt: string | null;
  /** Each time that it was offered, the latest last. A job that waits to be taken has no attempt under way. */
  attempts: (Omit<Offer, 'startedAt' | 'endedAt'> & { startedAt: string; endedAt: string | null })[];
  /** The jobs that must be done first. */
  after: string[];
  /** Why it has not been delivered, while it waits for those. */
  waiting: string | null;
  /** The loop that has issued it. */
  loop: string | null;
  /** Of a loop's review. */
  verdict: Verdict | null;
  /** For `accept` and `take`: what the agent must read before it starts. */
  instructions: string | null;
  /** For a wait: why the job is not done. */
  error: ErrorView | null;
}

const endTime = ({ endedAt }: Pick<Job, 'endedAt'>) => (endedAt === null ? null : isoTime(endedAt));

export function jobView(context: WorkContext, job: Job): JobView {
  const { id, key, target, issuer, state, generation, sharedCheckout, result, text, lastWords } = job;
  const notes = job.notes.map((note) => ({ at: isoTime(note.at), text: note.text }));
  const attempts = [...job.earlierAttempts, ...(job.isOpen && target === null ? [] : [latestAttemptOf(job)])].map(
    (attempt) => ({
      ...attempt,
      startedAt: isoTime(attempt.startedAt),
      endedAt: endTime(attempt),
    }),
  );
  const times = { createdAt: isoTime(job.createdAt), endedAt: endTime(job), attempts };
  const scope = scopeOf(context, job);
  const extras = {
    title: titleOf(job),
    text,
    notes,
    lastWords,
    ...times,
    after: job.after,
    waiting: whyJobWaits(context, job),
    loop: job.loop,
    verdict: job.verdict,
    instructions: null,
    error: null,
  };
  return { id, key, to: target, from: issuer, state, generation, scope, sharedCheckout, result, ...extras };
}
