import { operations } from '@multi-agent-mux/core';
import { perform } from '../perform.js';
import { outcomes } from '../print/sessions.js';
import { commandFor } from './shared.js';

export const down = commandFor(
  operations.down,
  'down',
  'stop the team of mam.yaml, and pause the loops',
  'mam down',
).action((options, self) => perform(self, (workspace) => workspace.down(options), outcomes));
