import { Option } from '@commander-js/extra-typings';
import { perform } from '../perform.js';
import { jobLine } from '../print/jobs.js';
import { command, fileOption, textFrom, wholeNumber } from './shared.js';

// The commands by which the holder of a job answers.

const answer = (name: string, description: string, example: string) =>
  command(name, description, example)
    .argument('<id>')
    .option('--as <name>', 'for an outside chat: its name')
    .option('--generation <number>', 'for an outside chat: the generation that `take` printed', wholeNumber);

const answerWithText = (name: string, description: string, example: string) =>
  answer(name, description, example).argument('[text]').addOption(fileOption());

const accept = answer('accept', 'take on a job that you were given', 'mam job accept j-1a2b3c4d').action(
  (id, options, self) => perform(self, ({ jobs }) => jobs.accept(id, options), jobLine),
);

const decline = answerWithText(
  'decline',
  'refuse a job',
  'mam job decline j-1a2b3c4d "I cannot reach that database"',
).action((id, text, options, self) =>
  perform(self, async ({ jobs }) => jobs.decline(id, await textFrom(text, options.file), options), jobLine),
);

const note = answerWithText('note', 'record progress', 'mam job note j-1a2b3c4d "Found the cause"').action(
  (id, text, options, self) =>
    perform(self, async ({ jobs }) => jobs.note(id, await textFrom(text, options.file), options), jobLine),
);

const report = answerWithText(
  'report',
  'end a job with its result',
  'mam job report j-1a2b3c4d "Fixed; the tests pass"',
)
  .option('--failed', 'it could not be done')
  .addOption(new Option('--verdict <verdict>', "required for a loop's review").choices(['pass', 'fail'] as const))
  .action((id, text, options, self) =>
    perform(self, async ({ jobs }) => jobs.report(id, await textFrom(text, options.file), options), jobLine),
  );

const take = answer(
  'take',
  'take a job that has no session, also from a chat outside mam',
  'mam job take j-1a2b3c4d --as laptop',
).action((id, options, self) => perform(self, ({ jobs }) => jobs.take(id, options), jobLine));

export const jobAnswers = [accept, decline, note, report, take];
