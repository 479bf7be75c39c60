import { operations } from '@multi-agent-mux/core';
import { perform } from '../perform.js';
import { sessionTable } from '../print/sessions.js';
import { commandFor } from './shared.js';

export const fork = commandFor(
  operations.fork,
  'fork',
  "start a new session with a copy of another's conversation and settings",
  'mam fork builder builder-2 --worktree try-redis',
)
  .argument('<name>', 'the session to copy')
  .argument('<new>', "the new session's name")
  .action((name, newName, options, self) =>
    perform(
      self,
      (workspace) => workspace.fork(name, newName, options),
      (session) => sessionTable([session]),
    ),
  );
