import { operations } from '@multi-agent-mux/core';
import { perform } from '../perform.js';
import { outcomes } from '../print/sessions.js';
import { commandFor, namesOrAll } from './shared.js';

export const resume = commandFor(
  operations.resume,
  'resume',
  'start stopped sessions in their own conversations',
  'mam resume --all',
)
  .argument('[names...]')
  .option('--all', 'every session')
  .action((names, options, self) =>
    perform(self, (workspace) => workspace.resume(namesOrAll(names, options.all), options), outcomes),
  );
