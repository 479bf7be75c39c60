import { perform } from '../perform.js';
import { addSettingFlags } from './settings.js';
import { agentArgs, command, timeoutOption } from './shared.js';

export const set = command(
  'set',
  "change a session's settings for its next launch",
  'mam set reviewer --role "Review tests only" -- --model gpt-5',
)
  .argument('<name>')
  .argument('[agent-args...]', "after --, the agent's new arguments; a bare -- clears them")
  .addOption(timeoutOption())
  .action((name, args, options, self) =>
    perform(
      self,
      (workspace) => workspace.set(name, { ...options, args: agentArgs(args) }),
      ({ restartPending }) =>
        `Saved.${restartPending ? ` ${name} gets that at its next launch: run \`mam restart ${name}\`.` : ''}`,
      { inheritSession: 'setup' in options },
    ),
  );
addSettingFlags(set, 'set');
