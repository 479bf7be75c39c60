import { alongside, attachTerminal, requireTerminal, ringOnNotices } from '../attach-terminal.js';
import { globalsOf, perform } from '../perform.js';
import { command } from './shared.js';

export const attach = command(
  'attach',
  "open a session's live terminal; with --json, print the command that does",
  'mam attach reviewer',
)
  .argument('<name>')
  .action((name, _, self) =>
    perform(
      self,
      async (workspace) => {
        const attachment = await workspace.attachment(name);
        if (globalsOf(self).json) return attachment;
        requireTerminal('attach', `read ${name} --screen`);
        await alongside(
          (signal) => ringOnNotices(workspace, signal),
          () => attachTerminal(workspace, name),
        );
        return attachment;
      },
      () => '',
      { leavesInterrupt: true },
    ),
  );
