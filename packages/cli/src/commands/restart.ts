import { operations } from '@multi-agent-mux/core';
import { perform } from '../perform.js';
import { outcomes } from '../print/sessions.js';
import { commandFor, namesOrAll } from './shared.js';

export const restart = commandFor(
  operations.restart,
  'restart',
  'stop and resume sessions, so that they get their changed settings',
  'mam restart reviewer',
)
  .argument('[names...]')
  .option('--all', 'every running session')
  .action((names, options, self) =>
    perform(self, (workspace) => workspace.restart(namesOrAll(names, options.all), options), outcomes),
  );
