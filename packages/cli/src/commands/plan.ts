import { relative } from 'node:path';
import type { PlanResult } from '@multi-agent-mux/core';
import { operations } from '@multi-agent-mux/core';
import { quote } from 'shlex';
import { taskTable } from '../print/tasks.js';
import { followRun } from './follow-run.js';
import { loopOptionsFrom, withLoopFlags } from './loop-flags.js';
import { commandFor, fileOption, textFrom } from './shared.js';

function plannedText({ path, tasks }: PlanResult, isRun: boolean | undefined): string {
  const name = relative(process.cwd(), path);
  const next = isRun ? '\n' : ` Read it, edit it as you like, and then use \`mam run ${quote(name)}\`.`;
  return `${taskTable(tasks ?? [])}\n\nThe plan is in ${name}.${next}`;
}

export const plan = withLoopFlags(
  commandFor(
    operations.plan,
    'plan',
    'turn a goal into a plan, which you can read, edit and run',
    'mam plan "Customers can export their invoices"',
  ),
)
  .argument('[goal]', 'what you want, in a sentence or up to 64 KiB')
  .addOption(fileOption())
  .action(async (text, flags, self) => {
    const goal = await textFrom(text, flags.file);
    await followRun(self, flags.wait, async (workspace, following, say) => {
      const onPlanned = (planned: PlanResult) => say(plannedText(planned, flags.run));
      const result = await workspace.plan(goal, { ...loopOptionsFrom(flags), ...following, onPlanned });
      return { loops: result.loops, result };
    });
  });
