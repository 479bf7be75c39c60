import type { JobView } from '@multi-agent-mux/core';

/** About 25,000 tokens, above which clients cut an answer off. */
const maxLength = 100_000;

/** So that a few long jobs do not crowd out the rest of a list that cannot be whole. */
const shortLength = 500;

const shorten = <T extends string | null>(text: T) =>
  text && text.length > shortLength ? `${text.slice(0, shortLength)}…` : text;

function shortened(job: JobView): JobView {
  const notes = job.notes.slice(-1).map((note) => ({ ...note, text: shorten(note.text) }));
  const attempts = job.attempts.map((attempt) => ({ ...attempt, result: shorten(attempt.result) }));
  return { ...job, text: shorten(job.text), result: shorten(job.result), notes, attempts };
}

const lengthOf = (job: JobView) => JSON.stringify(job).length;

/** The jobs as they are if they fit in one answer. Otherwise their texts are shortened, and the oldest ended ones go first. */
export async function fittingJobs(stream: AsyncIterable<JobView>, warn: (message: string) => void): Promise<JobView[]> {
  const whole: JobView[] = [];
  const kept: JobView[] = [];
  let [count, wholeLength, keptLength] = [0, 0, 0];
  for await (const job of stream) {
    count += 1;
    wholeLength += lengthOf(job);
    if (wholeLength <= maxLength) whole.push(job);
    const short = shortened(job);
    kept.push(short);
    for (keptLength += lengthOf(short); keptLength > maxLength; ) {
      // Only a job that has ended has a result.
      const [dropped] = kept.splice(
        Math.max(
          0,
          kept.findIndex(({ result }) => result !== null),
        ),
        1,
      );
      keptLength -= lengthOf(dropped as JobView);
    }
  }
  if (wholeLength <= maxLength) return whole;
  warn(
    `These are ${kept.length} of ${count} jobs, with long texts cut short. Use a filter, or show_job for a whole one.`,
  );
  return kept;
}
