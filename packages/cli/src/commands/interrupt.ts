import { operations } from '@multi-agent-mux/core';
import { perform } from '../perform.js';
import { sessionTable } from '../print/sessions.js';
import { commandFor } from './shared.js';

export const interrupt = commandFor(
  operations.interrupt,
  'interrupt',
  "cancel the agent's current turn",
  'mam interrupt reviewer',
)
  .argument('<name>')
  .action((name, options, self) =>
    perform(
      self,
      (workspace) => workspace.interrupt(name, options),
      (session) => sessionTable([session]),
    ),
  );
