import { Option } from '@commander-js/extra-typings';
import type { JobFilter, Workspace } from '@multi-agent-mux/core';
import { jobStateFilters } from '@multi-agent-mux/core';
import { globalsOf, withWorkspace } from '../perform.js';
import { jobRow, jobTable } from '../print/jobs.js';
import { printText } from '../print/output.js';
import { asJsonArray, printEach } from '../print/streams.js';
import { amountOf, command, wholeNumber } from './shared.js';

/** How many ended jobs the table shows unless it is told otherwise. */
const recent = 20;

const stateOption = new Option('--state <states...>', 'only jobs in one of these states').choices(jobStateFilters);

/** Keeps only each job's row, since its text can be large. */
async function tableOf({ jobs, root }: Workspace, filter: JobFilter, all = false): Promise<string> {
  const isWhole = all || filter.last !== undefined;
  const listed = [];
  // One more than is shown, to learn whether any are left out.
  for await (const job of jobs.stream(isWhole ? filter : { ...filter, last: recent + 1 }))
    listed.push({ row: jobRow(job), endedAt: job.result === null ? undefined : (job.endedAt ?? job.createdAt) });
  if (listed.length === 0) return `No ${Object.keys(filter).length > 0 ? 'such ' : ''}jobs in ${root}.`;

  const ends = listed.flatMap(({ endedAt }) => endedAt ?? []).sort();
  const hasMore = !isWhole && ends.length > recent;
  if (hasMore)
    listed.splice(
      listed.findIndex(({ endedAt }) => endedAt === ends[0]),
      1,
    );
  const more = hasMore ? `\nOf the ended jobs, these are the last ${recent}. Add --all to see the rest.` : '';
  return jobTable(listed.map(({ row }) => row)) + more;
}

export const jobList = command(
  'list',
  `list the open jobs and the last ${recent} that ended; with --json, all`,
  'mam job list --state failed interrupted --session builder',
)
  .addOption(stateOption)
  .option('--session <name>', 'only jobs that are or were for this session, or came from it')
  .option(
    '--newer-than <days>',
    'only jobs that ended, or were added if they are open, within this time',
    amountOf('days'),
  )
  .option('--older-than <days>', 'only jobs from before that time', amountOf('days'))
  .option('--last <count>', 'of the ended jobs, only this many', wholeNumber)
  .option('--all', 'show every ended job in the table')
  .action(({ all, ...filter }, self) =>
    withWorkspace(self, async (workspace) => {
      if (globalsOf(self).json) await printEach(asJsonArray(workspace.jobs.stream(filter)));
      else printText(await tableOf(workspace, filter, all));
    }),
  );
