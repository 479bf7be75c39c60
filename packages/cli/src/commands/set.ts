import { perform } from '../perform.js';
import { agentArgs, command, timeoutOption } from './shared.js';

export const set = command(
  'set',
  "change a session's settings for its next launch",
  'mam set reviewer --role "Review tests only" -- --model gpt-5',
)
  .argument('<name>')
  .argument('[agent-args...]', "after --, the agent's new arguments; a bare -- clears them")
  .option('--role <text>', 'the new role')
  .option('--trust', 'trust the folder')
  .option('--no-trust', 'withdraw --trust')
  .option('--allow-mam', 'let the agent run `mam job` and `mam send` unasked')
  .option('--no-allow-mam', 'withdraw --allow-mam')
  .option('--lead', 'let the agent reach every other session, at once')
  .option('--no-lead', 'withdraw --lead, at once')
  .addOption(timeoutOption('120'))
  .action((name, args, options, self) =>
    perform(
      self,
      (workspace) => workspace.set(name, { ...options, args: agentArgs(args) }),
      ({ status }) =>
        `Saved for the next launch of ${name}.${status === 'running' ? ' Stop and resume it to apply that now.' : ''}`,
    ),
  );
