import { operations } from '@multi-agent-mux/core';
import { perform } from '../perform.js';
import { sessionTable } from '../print/sessions.js';
import { commandFor } from './shared.js';

export const pin = commandFor(
  operations.pin,
  'pin',
  "set a stopped session's conversation by hand",
  'mam pin reviewer 019b6f0e-4c1d-7a52-9e0b-3f6a1c2d8e47',
)
  .argument('<name>')
  .argument('<id>', "the agent's own id of the conversation")
  .action((name, id, options, self) =>
    perform(
      self,
      (workspace) => workspace.pin(name, id, options),
      (session) => sessionTable([session]),
    ),
  );
