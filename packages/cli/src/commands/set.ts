import { operations } from '@multi-agent-mux/core';
import { perform } from '../perform.js';
import { agentArgs, commandFor } from './shared.js';

export const set = commandFor(
  operations.set,
  'set',
  "change a session's settings for its next launch",
  'mam set reviewer --role "Review tests only" -- --model gpt-5',
)
  .argument('<name>')
  .argument('[agent-args...]', "after --, the agent's new arguments; a bare -- clears them")
  .action((name, args, options, self) =>
    perform(
      self,
      (workspace) => workspace.set(name, { ...options, args: agentArgs(args) }),
      ({ restartPending }) =>
        `Saved.${restartPending ? ` ${name} gets that at its next launch: run \`mam restart ${name}\`.` : ''}`,
      { inheritSession: 'setup' in options },
    ),
  );
