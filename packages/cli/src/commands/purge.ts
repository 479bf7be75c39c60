import { perform } from '../perform.js';
import { purgeReport } from '../print/deletions.js';
import { command, timeoutOption } from './shared.js';

export const purge = command(
  'purge',
  'stop sessions, then delete their conversations, roots and rows',
  'mam purge reviewer --dry-run',
)
  .argument('<names...>')
  .option('--yes', 'confirm')
  .option('--dry-run', 'only print what would go')
  .option('--include-borrowed', 'also delete conversations that were adopted, pinned or reached by /resume')
  .addOption(timeoutOption())
  .action((names, options, self) =>
    perform(
      self,
      (workspace) => workspace.purge(names, options),
      (results) => purgeReport(results, Boolean(options.dryRun)),
    ),
  );
