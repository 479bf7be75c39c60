import { perform } from '../perform.js';
import { outcomes } from '../print/sessions.js';
import { command, timeoutOption } from './shared.js';

export const up = command('up', 'bring the team of mam.yaml to running', 'mam up')
  .argument('[names...]', 'default: every member')
  .option('--apply', 'also give sessions the settings of the file, and restart them if need be; conversations stay')
  .addOption(timeoutOption())
  .action((names, options, self) =>
    perform(self, (workspace) => workspace.up({ ...options, names }), outcomes, { inheritSession: true }),
  );
