import { perform } from '../perform.js';
import { table } from '../print/table.js';
import { command } from './shared.js';

export const adapters = command('adapters', 'list the installed adapters', 'mam adapters').action((_, self) =>
  perform(
    self,
    (workspace) => workspace.adapters(),
    (found) => {
      const rows = found.map(({ name, package: packageName, version, idStrategy }) => [
        name,
        packageName,
        version,
        idStrategy ?? 'broken',
      ]);
      return rows.length > 0
        ? table([['AGENT', 'PACKAGE', 'VERSION', 'ID'], ...rows])
        : 'No adapters. Install @multi-agent-mux/adapter-NAME beside mam.';
    },
    { isReport: true },
  ),
);
