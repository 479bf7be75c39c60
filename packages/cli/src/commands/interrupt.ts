import { perform } from '../perform.js';
import { sessionTable } from '../print/sessions.js';
import { command, timeoutOption } from './shared.js';

export const interrupt = command('interrupt', "cancel the agent's current turn", 'mam interrupt reviewer')
  .argument('<name>')
  .addOption(timeoutOption('interrupt'))
  .action((name, options, self) =>
    perform(
      self,
      (workspace) => workspace.interrupt(name, options),
      (session) => sessionTable([session]),
    ),
  );
