import { type Operation, operations } from '@multi-agent-mux/core';
import { perform } from '../perform.js';
import { jobLine } from '../print/jobs.js';
import { commandFor, fileOption, textFrom } from './shared.js';

// The commands by which the holder of a job answers.

const answer = <Args extends unknown[]>(
  operation: Operation<Args>,
  name: string,
  description: string,
  example: string,
) => commandFor(operation, name, description, example).argument('<id>');

const answerWithText = <Args extends unknown[]>(...given: Parameters<typeof answer<Args>>) =>
  answer(...given)
    .argument('[text]')
    .addOption(fileOption());

const accept = answer(
  operations.jobs.accept,
  'accept',
  'take on a job that you were given',
  'mam job accept j-1a2b3c4d',
).action((id, options, self) => perform(self, ({ jobs }) => jobs.accept(id, options), jobLine));

const decline = answerWithText(
  operations.jobs.decline,
  'decline',
  'refuse a job',
  'mam job decline j-1a2b3c4d "I cannot reach that database"',
).action((id, text, options, self) =>
  perform(self, async ({ jobs }) => jobs.decline(id, await textFrom(text, options.file), options), jobLine),
);

const note = answerWithText(
  operations.jobs.note,
  'note',
  'record progress',
  'mam job note j-1a2b3c4d "Found the cause"',
).action((id, text, options, self) =>
  perform(self, async ({ jobs }) => jobs.note(id, await textFrom(text, options.file), options), jobLine),
);

const report = answerWithText(
  operations.jobs.report,
  'report',
  'end a job with its result',
  'mam job report j-1a2b3c4d "Fixed; the tests pass"',
).action((id, text, options, self) =>
  perform(self, async ({ jobs }) => jobs.report(id, await textFrom(text, options.file), options), jobLine),
);

const take = answer(
  operations.jobs.take,
  'take',
  'take a job that has no session, also from a chat outside mam',
  'mam job take j-1a2b3c4d --as laptop',
).action((id, options, self) => perform(self, ({ jobs }) => jobs.take(id, options), jobLine));

export const jobAnswers = [accept, decline, note, report, take];
