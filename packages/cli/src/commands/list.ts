import { globalsOf, withWorkspace } from '../perform.js';
import { printJson } from '../print/output.js';
import { printList } from '../print/sessions.js';
import { command } from './shared.js';

export const list = command('list', 'list the sessions, checked against the host', 'mam list').action((_, self) =>
  withWorkspace(self, async (workspace) => {
    const sessions = await workspace.list();
    if (globalsOf(self).json) printJson(sessions);
    else printList(sessions, workspace.root);
  }),
);
