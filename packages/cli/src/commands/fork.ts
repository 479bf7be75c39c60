import { perform } from '../perform.js';
import { sessionTable } from '../print/sessions.js';
import { command, timeoutOption } from './shared.js';

export const fork = command(
  'fork',
  "start a new session with a copy of another's conversation and settings",
  'mam fork builder builder-2 --worktree try-redis',
)
  .argument('<name>', 'the session to copy')
  .argument('<new>', "the new session's name")
  .option('--role <text>', 'another role than that of the source')
  .option(
    '--worktree <branch>',
    "work in a new branch that starts as the source's folder is, with its uncommitted changes",
  )
  .addOption(timeoutOption())
  .action((name, newName, options, self) =>
    perform(
      self,
      (workspace) => workspace.fork(name, newName, options),
      (session) => sessionTable([session]),
    ),
  );
