import type { JobView } from '@multi-agent-mux/core';
import { perform } from '../perform.js';
import { jobDetails, jobLine, jobTable } from '../print/jobs.js';
import { command, fileOption, textFrom, timeoutOption, wholeNumber } from './shared.js';

const result = (job: JobView) => (job.state === 'done' ? (job.result ?? '') : '');

/** A command by which the holder of a job answers. */
const answer = (name: string, description: string, example: string) =>
  command(name, description, example)
    .argument('<id>')
    .option('--as <name>', 'for an outside chat: its name')
    .option('--generation <number>', 'for an outside chat: the generation that `take` printed', wholeNumber);

const answerWithText = (name: string, description: string, example: string) =>
  answer(name, description, example).argument('[text]').addOption(fileOption());

const add = command(
  'add',
  'hand a session a job',
  'mam job add "Fix the login test" --to builder --scope src/login --wait',
)
  .argument('[text]', 'up to 1 MiB; its first line is the title')
  .addOption(fileOption())
  .option('--to <name>', 'the session (default: none, until someone takes it)')
  .option('--key <item>', 'refuse a second open job with this key')
  .option(
    '--scope <path>',
    "where it may write; repeatable (default: the session's folder)",
    (path, paths: string[] = []) => [...paths, path],
  )
  .option('--read-only', 'it changes no file')
  .option('--wait', 'print its result')
  .addOption(timeoutOption('3600'))
  .action((text, options, self) =>
    perform(
      self,
      async ({ jobs }) => jobs.add(await textFrom(text, options.file), options),
      options.wait ? result : jobLine,
    ),
  );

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
  .action((id, text, options, self) =>
    perform(self, async ({ jobs }) => jobs.report(id, await textFrom(text, options.file), options), jobLine),
  );

const take = answer(
  'take',
  'take a job that has no session, also from a chat outside mam',
  'mam job take j-1a2b3c4d --as laptop',
).action((id, options, self) => perform(self, ({ jobs }) => jobs.take(id, options), jobLine));

const cancel = command('cancel', 'cancel an open job', 'mam job cancel j-1a2b3c4d "No longer needed"')
  .argument('<id>')
  .argument('[reason]')
  .action((id, reason, _, self) => perform(self, ({ jobs }) => jobs.cancel(id, reason), jobLine));

const retry = command('retry', 'offer a job again that ended without being done', 'mam job retry j-1a2b3c4d')
  .argument('<id>')
  .option('--to <name>', 'another session than before')
  .option('--wait', 'print its result')
  .addOption(timeoutOption('3600'))
  .action((id, options, self) => perform(self, ({ jobs }) => jobs.retry(id, options), options.wait ? result : jobLine));

const wait = command(
  'wait',
  "print a job's result; exits 0 only if it is done",
  'mam job wait j-1a2b3c4d --timeout 600',
)
  .argument('<id>')
  .addOption(timeoutOption('3600'))
  .action((id, options, self) => perform(self, ({ jobs }) => jobs.wait(id, options), result));

const show = command('show', 'show a job', 'mam job show j-1a2b3c4d')
  .argument('<id>')
  .action((id, _, self) => perform(self, ({ jobs }) => jobs.show(id), jobDetails));

const list = command('list', 'list the jobs', 'mam job list').action((_, self) =>
  perform(self, ({ jobs }) => jobs.list(), jobTable),
);

export const job = command(
  'job',
  'hand out jobs, and answer them',
  'mam job add "Fix the login test" --to builder --wait',
);
for (const subcommand of [add, accept, decline, note, report, take, cancel, retry, wait, show, list])
  job.addCommand(subcommand);
