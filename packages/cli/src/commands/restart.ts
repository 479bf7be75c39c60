import { perform } from '../perform.js';
import { outcomes } from '../print/sessions.js';
import { command, namesOrAll, timeoutOption } from './shared.js';

export const restart = command(
  'restart',
  'stop and resume sessions, so that they get their changed settings',
  'mam restart reviewer',
)
  .argument('[names...]')
  .option('--all', 'every running session')
  .addOption(timeoutOption())
  .action((names, options, self) =>
    perform(self, (workspace) => workspace.restart(namesOrAll(names, options.all), options), outcomes),
  );
