import { perform } from '../perform.js';
import { purgeReport } from '../print/deletions.js';
import { command, namesOrAll, timeoutOption } from './shared.js';

export const purge = command(
  'purge',
  'stop sessions, then delete their conversations, roots and rows',
  'mam purge reviewer --dry-run',
)
  .argument('[names...]')
  .option('--all', 'every session, stopped ones too, with --remove-worktree')
  .option(
    '--remove-worktree',
    'also remove a worktree and branch that mam made, unless they hold unmerged work or are in use',
  )
  .option('--discard', 'remove such a worktree even if it holds work, also one that an earlier purge has kept')
  .option('--yes', 'confirm')
  .option('--dry-run', 'only print what would go')
  .option('--include-borrowed', 'also delete conversations that were adopted, pinned or reached by /resume')
  .addOption(timeoutOption())
  .action((names, options, self) =>
    perform(
      self,
      (workspace) =>
        workspace.purge(namesOrAll(names, options.all), {
          ...options,
          includeStopped: true,
          removeWorktree: options.all || options.removeWorktree,
        }),
      (results) => purgeReport(results, Boolean(options.dryRun)),
      { inheritSession: options.discard },
    ),
  );
