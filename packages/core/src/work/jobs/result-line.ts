import type { JobStep } from '../../store/loop-row.js';

// The last line of a reply, with which an agent ends a loop's job.

export type ResultWord = 'done' | 'answer' | 'pass' | 'fail' | 'question' | 'failed';

const ofAnyStep = {
  question: 'only if the task cannot go on without an answer; ask above this line',
  failed: 'you could not do this job',
};

function wordsFor(step: JobStep): Partial<Record<ResultWord, string>> {
  if (step === 'review') return { pass: 'nothing must be fixed', fail: 'something must be fixed first', ...ofAnyStep };
  const answer =
    'your report is the whole result and you changed no file, as for an investigation or a task that is done already';
  return { done: 'the work is finished', ...(step === 'build' && { answer }), ...ofAnyStep };
}

export function resultInstructions(job: string, step: JobStep): string {
  return [
    'Nobody is watching. If something is unclear, decide, and state your assumption. Wait for your commands to end.',
    'Your last reply is your report. Its last line must be one of these, without the words in brackets:',
    ...Object.entries(wordsFor(step)).map(([word, meaning]) => `RESULT ${job}: ${word} (${meaning})`),
  ].join('\n');
}

export interface Result {
  word: ResultWord;
  report: string;
}

/** What a reply says of a job, if its last line says anything. Letter case and Markdown make no difference. */
export function resultIn(reply: string, job: string, step: JobStep): Result | undefined {
  const lines = reply.replace(/\r/g, '').trimEnd().split('\n');
  const isFence = (line = '') => /^\s*(```|~~~)\w*\s*$/.test(line);
  const isFenced = isFence(lines.at(-1));
  if (isFenced) lines.pop();
  const plain = (lines.pop() ?? '')
    .slice(0, 500)
    .replace(/[*_`\\]|^[\s>#+-]+|^\s*\d+\.\s/g, '')
    .trim()
    .toLowerCase();
  if (isFenced && isFence(lines.at(-1))) lines.pop();
  const [, id, word = ''] = /^result:?\s+(\S+?)\s*:\s*(\w+)[.!]?(?:\s+\(.*\))?$/.exec(plain) ?? [];
  if (id !== job || !Object.hasOwn(wordsFor(step === 'plan' ? 'build' : step), word)) return undefined;
  return { word: word as ResultWord, report: lines.join('\n').trim() };
}
