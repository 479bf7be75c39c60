import { operations } from '@multi-agent-mux/core';
import { perform } from '../perform.js';
import { resetReport } from '../print/deletions.js';
import { commandFor } from './shared.js';

export const reset = commandFor(
  operations.reset,
  'reset',
  'give sessions new conversations under the same names and settings',
  'mam reset reviewer --yes',
)
  .argument('[names...]', 'default: the running sessions in the workspace root')
  .action((names, options, self) =>
    perform(
      self,
      (workspace) => workspace.reset(names, options),
      (results) => resetReport(results, Boolean(options.dryRun || options.abandon)),
    ),
  );
