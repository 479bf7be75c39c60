import { operations } from '@multi-agent-mux/core';
import { perform } from '../perform.js';
import { purgeReport } from '../print/deletions.js';
import { commandFor, namesOrAll } from './shared.js';

export const purge = commandFor(
  operations.purge,
  'purge',
  'stop sessions, then delete their conversations, roots and rows',
  'mam purge reviewer --dry-run',
)
  .argument('[names...]')
  .option('--all', 'every session, stopped ones too, with --remove-worktree')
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
