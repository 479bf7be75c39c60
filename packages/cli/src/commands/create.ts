import { operations } from '@multi-agent-mux/core';
import { perform } from '../perform.js';
import { sessionTable } from '../print/sessions.js';
import { agentArgs, commandFor } from './shared.js';

export const create = commandFor(
  operations.create,
  'create',
  'start an agent in a new session',
  'mam create reviewer --agent codex --role "Review each change" -- --model gpt-5',
)
  .argument('<name>', "the session's name")
  .argument('[agent-args...]', "after --, the agent's own arguments")
  .action((name, args, options, self) =>
    perform(
      self,
      (workspace) => workspace.create(name, { ...options, args: agentArgs(args) }),
      (session) => sessionTable([session]),
      { inheritSession: 'setup' in options },
    ),
  );
