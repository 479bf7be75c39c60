import { latestRun, reportOf } from '../work/runs/report.js';
import { runBacklog } from '../work/runs/run.js';
import { ofNewLoops } from './loop-operations.js';
import { amount, flag, forOperator, list, operation, text } from './operation.js';

const tokens = (help: string) => text('count', `${help}, such as 500k or 5M; none lifts it`, forOperator);

/** `mam run` and `mam report`. */
export const backlogOperations = {
  run: operation(runBacklog, {
    args: {
      sources: list('source', 'Markdown checklists and Backlog.md folders. The default is the backlog of mam.yaml'),
    },
    options: {
      tasks: {
        type: 'tasks',
        help: 'Tasks to queue. `after` holds the keys of those that must land first',
        notIn: ['cli'],
      },
      label: text('name', "Take the forge's open issues with this label", forOperator),
      follow: flag('Keep taking new ones', { whenOff: 'Stop that', ...forOperator }),
      until: text('time', 'Start no new step after this time, such as 07:00 or 8h; none lifts it', forOperator),
      maxTokens: tokens('Start no new step once the run has used so many tokens'),
      maxTaskTokens: tokens('The same for each task'),
      dryRun: flag('Give the open tasks, and start nothing'),
      preflight: flag('First try the sandbox, each login, and the check on the base (the default)', {
        whenOff: 'Do not',
        ...forOperator,
      }),
      yes: flag('Approve the commands and grants that have changed in mam.yaml', forOperator),
      wait: flag('Wait, and exit 0 once all have passed, or 6 once the rest need you', {
        whenOff: 'Return at once, also on a terminal',
        ...forOperator,
      }),
      timeout: amount('seconds', 'How long to wait (default: no limit; a timeout cancels nothing)', forOperator),
      ...ofNewLoops,
    },
    launches: true,
  }),
  /** The latest run in numbers, or `null`. */
  latestRun: operation(latestRun),
  report: operation(reportOf, {
    options: { since: text('time', 'Such as 22:00, 12h or a date (default: the start of the latest run)') },
  }),
};
