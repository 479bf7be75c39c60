import { perform } from '../perform.js';
import { sessionTable } from '../print/sessions.js';
import { command } from './shared.js';

export const list = command('list', 'list the sessions, checked against the host', 'mam list').action((_, self) =>
  perform(
    self,
    (workspace) => workspace.list(),
    (sessions, { root }) => (sessions.length > 0 ? sessionTable(sessions) : `No sessions in ${root}.`),
    { isReport: true },
  ),
);
