import type { CreateOptions } from '@multi-agent-mux/core';
import { perform } from '../perform.js';
import { sessionTable } from '../print/sessions.js';
import { addSettingFlags } from './settings.js';
import { agentArgs, command, timeoutOption } from './shared.js';

export const create = command(
  'create',
  'start an agent in a new session',
  'mam create reviewer --agent codex --role "Review each change" -- --model gpt-5',
)
  .argument('<name>', "the session's name")
  .argument('[agent-args...]', "after --, the agent's own arguments")
  .addOption(timeoutOption())
  .action((name, args, options, self) =>
    perform(
      self,
      (workspace) => workspace.create(name, { ...(options as CreateOptions), args: agentArgs(args) }),
      (session) => sessionTable([session]),
      { inheritSession: 'setup' in options },
    ),
  );
addSettingFlags(create, 'create');
