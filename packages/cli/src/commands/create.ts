import { Option } from '@commander-js/extra-typings';
import { perform } from '../perform.js';
import { sessionTable } from '../print/sessions.js';
import { agentArgs, command, timeoutOption } from './shared.js';

export const create = command(
  'create',
  'start an agent in a new session',
  'mam create reviewer --agent codex --role "Review each change" -- --model gpt-5',
)
  .argument('<name>', "the session's name")
  .argument('[agent-args...]', "after --, the agent's own arguments")
  .requiredOption('--agent <agent>', 'the agent, as `mam adapters` lists it')
  .option('--role <text>', 'what the session is for')
  .option('--cwd <dir>', 'the folder to work in (default: the workspace)')
  .option('--worktree <branch>', 'work in a git worktree of this branch')
  .option('--shared-home', "use the agent's real home instead of a private root")
  .option('--conversation <id>', 'adopt a conversation of the real home; implies --shared-home')
  .option('--trust', 'trust the folder for this session')
  .option('--allow-mam', 'let the agent run `mam job` and `mam send` unasked')
  .option('--lead', 'let the agent stop, resume and purge every other session')
  .addOption(
    new Option('--host <host>', 'the terminal multiplexer (default: tmux)').choices(['tmux', 'herdr'] as const),
  )
  .option('--herdr-session <name>', 'the herdr session to run in')
  .option('--herdr-workspace <label>', 'the herdr workspace to run in')
  .addOption(timeoutOption('120'))
  .action((name, args, options, self) =>
    perform(
      self,
      (workspace) => workspace.create(name, { ...options, args: agentArgs(args) }),
      (session) => sessionTable([session]),
    ),
  );
