import { operations } from '@multi-agent-mux/core';
import { perform } from '../perform.js';
import { sessionTable } from '../print/sessions.js';
import { commandFor } from './shared.js';

export const wait = commandFor(
  operations.wait,
  'wait',
  'wait until sessions and loops have nothing left to do; exits 6 if one needs a person',
  'mam wait builder reviewer',
)
  .argument('[names...]', 'default: every running session, and every loop')
  .action((names, options, self) =>
    perform(
      self,
      (workspace) => workspace.wait(names, options),
      (sessions, { root }) => (sessions.length > 0 ? sessionTable(sessions) : `Nothing runs in ${root}.`),
    ),
  );
