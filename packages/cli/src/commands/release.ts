import { perform } from '../perform.js';
import { outcomes } from '../print/sessions.js';
import { command, namesOrAll } from './shared.js';

export const release = command(
  'release',
  "let a runaway's messages go on, or try a usage limit or a login again now",
  'mam release builder',
)
  .argument('[names...]')
  .option('--all', 'every running session')
  .action((names, { all }, self) =>
    perform(self, (workspace) => workspace.release(namesOrAll(names, all)), outcomes, { inheritSession: true }),
  );
