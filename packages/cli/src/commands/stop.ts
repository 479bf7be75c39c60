import { perform } from '../perform.js';
import { purgeReport } from '../print/deletions.js';
import { outcomes } from '../print/sessions.js';
import { command, namesOrAll, timeoutOption } from './shared.js';

export const stop = command('stop', 'end agents and keep their conversations', 'mam stop reviewer planner')
  .argument('[names...]')
  .option('--all', 'every running session')
  .option('--force', 'mark it stopped even if its host does not answer')
  .option('--purge-conversation', 'then purge it; needs --yes')
  .option('--yes', 'confirm --purge-conversation')
  .addOption(timeoutOption())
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
