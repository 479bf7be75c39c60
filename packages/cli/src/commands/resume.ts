import { perform } from '../perform.js';
import { outcomes } from '../print/sessions.js';
import { command, namesOrAll, timeoutOption } from './shared.js';

export const resume = command('resume', 'start stopped sessions in their own conversations', 'mam resume --all')
  .argument('[names...]')
  .option('--all', 'every session')
  .option('--fresh', 'start a new conversation, and keep the old one as an earlier one')
  .addOption(timeoutOption())
  .action((names, options, self) =>
    perform(self, (workspace) => workspace.resume(namesOrAll(names, options.all), options), outcomes),
  );
