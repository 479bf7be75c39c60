import { perform } from '../perform.js';
import { resetReport } from '../print/deletions.js';
import { command, timeoutOption } from './shared.js';

export const reset = command(
  'reset',
  'give sessions new conversations under the same names and settings',
  'mam reset reviewer --yes',
)
  .argument('[names...]', 'default: the running sessions in the workspace root')
  .option('--yes', 'confirm')
  .option('--dry-run', 'only print the targets and their settings')
  .option('--abandon', 'drop an unfinished reset')
  .option('--include-stopped', 'also reset stopped sessions, and leave them stopped')
  .addOption(timeoutOption())
  .action((names, options, self) =>
    perform(
      self,
      (workspace) => workspace.reset(names, options),
      (results) => resetReport(results, Boolean(options.dryRun || options.abandon)),
    ),
  );
