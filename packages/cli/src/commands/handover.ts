import { perform } from '../perform.js';
import { sessionTable } from '../print/sessions.js';
import { command, timeoutOption } from './shared.js';

export const handover = command(
  'handover',
  "pass a session's work on with a brief, to a fresh conversation or another session",
  'mam handover builder --to reviewer',
)
  .argument('<name>')
  .option('--to <name>', 'a running session of any agent (default: a fresh conversation under the same name)')
  .option('--dry-run', "only print the brief, which then lacks the agent's own summary")
  .addOption(timeoutOption())
  .action((name, options, self) =>
    perform(
      self,
      (workspace) => workspace.handover(name, options),
      (result) => {
        if (options.dryRun) return result.brief;
        const to = result.name === name ? 'a fresh conversation' : result.name;
        return `Handed ${name} over to ${to}${result.movedJob ? `, with the job ${result.movedJob}` : ''}.\n${sessionTable([result])}`;
      },
    ),
  );
