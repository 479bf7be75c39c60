import { perform } from '../perform.js';
import { sessionTable } from '../print/sessions.js';
import { command } from './shared.js';

export const list = command('list', 'list the sessions, checked against the host', 'mam list').action((_, self) =>
  perform(self, (workspace) => workspace.list(), sessionTable, { isReport: true }),
);
