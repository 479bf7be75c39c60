import { operations } from '@multi-agent-mux/core';
import { perform } from '../perform.js';
import { purgeReport } from '../print/deletions.js';
import { outcomes } from '../print/sessions.js';
import { commandFor, namesOrAll } from './shared.js';

export const stop = commandFor(
  operations.stop,
  'stop',
  'end agents and keep their conversations',
  'mam stop reviewer planner',
)
  .argument('[names...]')
  .option('--all', 'every running session')
  .option('--purge-conversation', 'then purge it; needs --yes')
  .option('--yes', 'confirm --purge-conversation')
  .action((names, options, self) => {
    const chosen = namesOrAll(names, options.all);
    if (options.purgeConversation)
      return perform(
        self,
        (workspace) => workspace.purge(chosen, options),
        (results) => purgeReport(results, false),
      );
    return perform(self, (workspace) => workspace.stop(chosen, options), outcomes);
  });
