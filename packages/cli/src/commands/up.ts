import { perform } from '../perform.js';
import { outcomes } from '../print/sessions.js';
import { command, timeoutOption } from './shared.js';

export const up = command('up', 'bring the team of mam.yaml to running', 'mam up')
  .addOption(timeoutOption())
  .action((options, self) => perform(self, (workspace) => workspace.up(options), outcomes));
