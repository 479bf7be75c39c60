import { perform } from '../perform.js';
import { sessionTable } from '../print/sessions.js';
import { command, timeoutOption } from './shared.js';

export const wait = command(
  'wait',
  'wait until sessions have nothing left to do; exits 6 as soon as one needs a person',
  'mam wait builder reviewer',
)
  .argument('[names...]', 'default: every running session')
  .addOption(timeoutOption('job'))
  .action((names, options, self) =>
    perform(
      self,
      (workspace) => workspace.wait(names, options),
      (sessions, { root }) => (sessions.length > 0 ? sessionTable(sessions) : `Nothing runs in ${root}.`),
    ),
  );
