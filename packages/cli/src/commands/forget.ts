import { perform } from '../perform.js';
import { command, timeoutOption } from './shared.js';

export const forget = command('forget', 'drop a stopped shared-home session, and delete nothing', 'mam forget reviewer')
  .argument('<name>')
  .addOption(timeoutOption())
  .action((name, options, self) =>
    perform(
      self,
      (workspace) => workspace.forget(name, options),
      ({ conversation }) =>
        `Forgot ${name}.${conversation ? ` Its conversation ${conversation.id} stays in the agent's home.` : ''}`,
    ),
  );
