import { globalsOf, withWorkspace } from '../perform.js';
import { printJson } from '../print/output.js';
import { printList } from '../print/sessions.js';
import { command } from './shared.js';

export const list = command('list', 'list the sessions: who needs you, and what each is doing', 'mam list')
  .option('--wide', 'cut nothing, and add role, generation, conversation and evidence')
  .action(({ wide }, self) =>
    withWorkspace(self, async (workspace) => {
      const sessions = await workspace.list();
      if (globalsOf(self).json) printJson(sessions);
      else printList(sessions, workspace.root, wide);
    }),
  );
