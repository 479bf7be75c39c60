import { perform } from '../perform.js';
import { command } from './shared.js';

export const list = command('list', 'list the sessions, checked against the host', 'mam list').action((_, self) =>
  perform(
    self,
    (workspace) => workspace.list(),
    (sessions, print) => print.sessionTable(sessions),
    { isReport: true },
  ),
);
