import type { JobView } from '@multi-agent-mux/core';
import { operations } from '@multi-agent-mux/core';
import { perform } from '../perform.js';
import { jobDetails, jobLine, jobResults } from '../print/jobs.js';
import { jobAnswers } from './job-answers.js';
import { jobList } from './job-list.js';
import { command, commandFor, fileOption, textFrom } from './shared.js';

const result = (job: JobView) => (job.state === 'done' ? (job.result ?? '') : '');

const add = commandFor(
  operations.jobs.add,
  'add',
  'hand a session a job',
  'mam job add "Fix the login test" --to builder --scope src/login --wait',
)
  .argument('[text]', 'up to 1 MiB; its first line is the title')
  .addOption(fileOption())
  .action((text, options, self) =>
    perform(
      self,
      async ({ jobs }) => jobs.add(await textFrom(text, options.file), options),
      options.wait ? result : jobLine,
    ),
  );

const cancel = command('cancel', 'cancel an open job', 'mam job cancel j-1a2b3c4d "No longer needed"')
  .argument('<id>')
  .argument('[reason]')
  .action((id, reason, _, self) => perform(self, ({ jobs }) => jobs.cancel(id, reason), jobLine));

const retry = commandFor(
  operations.jobs.retry,
  'retry',
  'offer a job again that ended without being done',
  'mam job retry j-1a2b3c4d',
)
  .argument('<id>')
  .action((id, options, self) => perform(self, ({ jobs }) => jobs.retry(id, options), options.wait ? result : jobLine));

const wait = commandFor(
  operations.jobs.wait,
  'wait',
  'print the results of jobs once all have ended; exits 0 only if each is done',
  'mam job wait j-1a2b3c4d --timeout 600',
)
  .argument('<ids...>')
  .action((ids, options, self) => {
    const [id = ''] = ids;
    if (ids.length === 1) return perform(self, ({ jobs }) => jobs.wait(id, options), result);
    return perform(self, ({ jobs }) => jobs.wait(ids, options), jobResults);
  });

const show = command('show', 'show a job', 'mam job show j-1a2b3c4d')
  .argument('<id>')
  .action((id, _, self) => perform(self, ({ jobs }) => jobs.show(id), jobDetails));

const prune = commandFor(
  operations.jobs.prune,
  'prune',
  'delete ended jobs and loops, with their results',
  'mam job prune --older-than 30',
).action((options, self) =>
  perform(
    self,
    ({ jobs }) => jobs.prune(options),
    ({ pruned, loops }) =>
      `${options.dryRun ? 'Would delete' : 'Deleted'} ${pruned} ended ${pruned === 1 ? 'job' : 'jobs'}${loops ? ` and ${loops} ${loops === 1 ? 'loop' : 'loops'}` : ''}.`,
  ),
);

export const job = command(
  'job',
  'hand out jobs, and answer them',
  'mam job add "Fix the login test" --to builder --wait',
);
for (const subcommand of [add, ...jobAnswers, cancel, retry, wait, show, jobList, prune]) job.addCommand(subcommand);
