import type { ErrorView } from '../base/errors.js';
import type { Context } from '../context/context.js';
import type { Job, JobState, Overlap } from '../registry/jobs.js';
import { scopeOf, titleOf } from './job-overlap.js';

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
  /** For `accept` and `take`: what the agent must read before it starts. */
  instructions: string | null;
  /** For a wait: why the job is not done. */
  error: ErrorView | null;
}

export function jobView(context: Context, job: Job): JobView {
  const { id, key, target, issuer, state, generation, sharedCheckout, result, text, lastWords } = job;
  const notes = job.notes.map((note) => ({ ...note, at: new Date(note.at).toISOString() }));
  const scope = scopeOf(context, job);
  const extras = { title: titleOf(job), text, notes, lastWords, instructions: null, error: null };
  return { id, key, to: target, from: issuer, state, generation, scope, sharedCheckout, result, ...extras };
}
