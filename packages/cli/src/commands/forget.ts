import { operations } from '@multi-agent-mux/core';
import { perform } from '../perform.js';
import { commandFor } from './shared.js';

export const forget = commandFor(
  operations.forget,
  'forget',
  'drop a stopped shared-home session, and delete nothing',
  'mam forget reviewer',
)
  .argument('<name>')
  .action((name, options, self) =>
    perform(
      self,
      (workspace) => workspace.forget(name, options),
      ({ conversation }) =>
        `Forgot ${name}.${conversation ? ` Its conversation ${conversation.id} stays in the agent's home.` : ''}`,
    ),
  );
