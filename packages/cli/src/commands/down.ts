import { perform } from '../perform.js';
import { outcomes } from '../print/sessions.js';
import { command, timeoutOption } from './shared.js';

export const down = command('down', 'stop the team of mam.yaml', 'mam down')
  .addOption(timeoutOption())
  .action((options, self) => perform(self, (workspace) => workspace.down(options), outcomes));
