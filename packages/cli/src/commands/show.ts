import { perform } from '../perform.js';
import { sessionDetails } from '../print/session-details.js';
import { command } from './shared.js';

export const show = command('show', "show a session's settings, conversation and history", 'mam show reviewer')
  .argument('<name>')
  .action((name, _, self) => perform(self, (workspace) => workspace.show(name), sessionDetails, { isReport: true }));
