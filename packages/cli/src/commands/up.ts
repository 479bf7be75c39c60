import { operations } from '@multi-agent-mux/core';
import { perform } from '../perform.js';
import { outcomes } from '../print/sessions.js';
import { commandFor } from './shared.js';

export const up = commandFor(
  operations.up,
  'up',
  'bring the team of mam.yaml to running, and let paused loops go on',
  'mam up',
)
  .argument('[names...]', 'default: every member')
  .action((names, options, self) =>
    perform(self, (workspace) => workspace.up({ ...options, names }), outcomes, { inheritSession: true }),
  );
