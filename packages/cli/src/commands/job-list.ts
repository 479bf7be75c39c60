import type { JobFilter, Workspace } from '@multi-agent-mux/core';
import { operations } from '@multi-agent-mux/core';
import { globalsOf, withWorkspace } from '../perform.js';
import { jobRow, jobTable } from '../print/jobs.js';
import { printText } from '../print/output.js';
import { asJsonArray, printEach } from '../print/streams.js';
import { commandFor } from './shared.js';

/** How many ended jobs the table shows unless it is told otherwise. */
const recent = 20;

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

export const jobList = commandFor(
  operations.jobs.stream,
  'list',
  `list the open jobs and the last ${recent} that ended; with --json, all`,
  'mam job list --state failed interrupted --session builder',
)
  .option('--all', 'show every ended job in the table')
  .action(({ all, ...filter }, self) =>
    withWorkspace(self, async (workspace) => {
      if (globalsOf(self).json) await printEach(asJsonArray(workspace.jobs.stream(filter)));
      else printText(await tableOf(workspace, filter, all));
    }),
  );
