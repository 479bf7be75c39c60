import * as z from 'zod/mini';
import type { WorkContext } from '../work/context.js';
import type { RunOptions } from '../work/runs/open-run.js';
import { draftPlan, planFiles, readPlan, runPlan, savePlan } from '../work/runs/plan-files.js';
import { latestRun, reportOf } from '../work/runs/report.js';
import { runBacklog } from '../work/runs/run.js';
import { planGoal } from '../work/runs/write-plan.js';
import { amount, flag, forOperator, input, list, required, strings, text } from './inputs.js';
import { ofNewLoops } from './loop-operations.js';
import { operation } from './operation.js';

const tokens = (help: string) => text('count', `${help}, such as 500k or 5M; none lifts it`, forOperator);

const task = z.strictObject({
  title: z.string(),
  text: z.optional(z.string()),
  key: z.optional(z.string()),
  after: z.optional(strings),
});
const path = text('path', 'As `planFiles` gives it', required);
const ifMatch = text('etag', 'Refuse unless the file still has this etag');

/** What `plan` and `run` both take. */
const ofRuns = {
  until: text('time', 'Start no new step after this time, such as 07:00 or 8h; none lifts it', forOperator),
  maxTokens: tokens('Start no new step once the run has used so many tokens'),
  maxTaskTokens: tokens('The same for each task'),
  maxCost: text('dollars', 'The same once the run has cost so much at list prices; none lifts it', forOperator),
  preflight: flag('First try the sandbox, each login, and the check on the base (the default)', {
    whenOff: 'Do not',
    ...forOperator,
  }),
  yes: flag('Approve the commands and grants that have changed in mam.yaml', forOperator),
  wait: flag('Wait, and exit 0 once all have passed and the plan is met, or 6 once the rest needs you', {
    whenOff: 'Return once the tasks are queued, also on a terminal',
    ...forOperator,
  }),
  timeout: amount('seconds', 'How long to wait (default: no limit; a timeout cancels nothing)', forOperator),
  ...ofNewLoops,
};

/** `mam plan`, `mam run` and `mam report`. */
export const backlogOperations = {
  plan: operation(planGoal, {
    args: { goal: text('text', 'What you want', required) },
    options: {
      out: text('path', 'The file to write (default: PLAN.md)'),
      run: flag('Run the plan once it is written', forOperator),
      detach: flag('Return as soon as the planning is queued', { notIn: ['cli', 'mcp'] }),
      ...ofRuns,
    },
    launches: true,
  }),
  run: operation(
    (context: WorkContext, sources: readonly string[] = [], options: RunOptions = {}) =>
      runBacklog(context, sources, options),
    {
      args: {
        sources: list(
          'source',
          'Plans in Markdown or JSON, and folders of Backlog.md or beads. The default is the backlog of mam.yaml',
        ),
      },
      options: {
        tasks: input(z.array(task), 'Tasks to queue. `after` holds the keys of those that must land first', {
          notIn: ['cli'],
        }),
        label: text('name', "Take the forge's open issues with this label", forOperator),
        follow: flag('Keep taking new ones', { whenOff: 'Stop that', ...forOperator }),
        sections: list('text', 'Take only the tasks under a heading with this text, left out or not', {
          key: 'section',
        }),
        dryRun: flag('Give the open tasks in their order, and start nothing'),
        ...ofRuns,
      },
      launches: true,
    },
  ),
  /** The Markdown plans that mam has written or run. The next three take only those. */
  planFiles: operation(planFiles),
  readPlan: operation(readPlan, { args: { path } }),
  savePlan: operation(savePlan, { args: { path, text: text('text', 'All of it', required) }, options: { ifMatch } }),
  runPlan: operation(runPlan, { args: { path }, options: { ifMatch }, launches: true }),
  /** As `plan`, but it finds a free name, approves nothing and does not wait. */
  draftPlan: operation(draftPlan, {
    args: { goal: text('text', 'What you want', required) },
    options: { key: text('key', 'If a loop has this key, give that one and make none') },
    launches: true,
  }),
  /** The latest run in numbers, or `null`. */
  latestRun: operation(latestRun),
  report: operation(reportOf, {
    options: { since: text('time', 'Such as 22:00, 12h or a date (default: the start of the latest run)') },
  }),
};
