import { operations } from '@multi-agent-mux/core';
import { perform } from '../perform.js';
import { taskTable } from '../print/tasks.js';
import { followRun } from './follow-run.js';
import { loopOptionsFrom, withLoopFlags } from './loop-flags.js';
import { commandFor, textFrom } from './shared.js';

export const run = withLoopFlags(
  commandFor(
    operations.run,
    'run',
    'queue a loop for each open task of a backlog, and show their progress',
    'mam run TODO.md --until 07:00 --max-tokens 50M',
  ),
)
  .argument(
    '[sources...]',
    'plans in Markdown or JSON, folders of Backlog.md or beads, or - for JSON on stdin (default: backlog: in mam.yaml, else the last)',
  )
  .action(async (sources, flags, self) => {
    const tasks = sources.includes('-') ? await textFrom(undefined, '-') : undefined;
    const options = { ...loopOptionsFrom(flags), tasks };
    if (flags.dryRun)
      return perform(self, (workspace) => workspace.run(sources, { ...options, dryRun: true }), taskTable);
    await followRun(self, flags.wait, async (workspace, following) => {
      const loops = await workspace.run(sources, { ...options, ...following });
      return { loops, result: loops };
    });
  });
