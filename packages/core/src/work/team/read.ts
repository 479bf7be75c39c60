import { existsSync } from 'node:fs';
import type { WorkContext } from '../context.js';
import type { Team } from './file.js';

// Its parser and validator are large, and most commands do not need them.
export const teamOf = async ({ paths }: WorkContext) => (await import('./file.js')).readTeam(paths);

export const noTeam: Team = {
  members: new Map(),
  workers: new Map(),
  escalations: new Map(),
  loop: {},
  budget: {},
  backlog: [],
};

export const teamIfAny = async (context: WorkContext) =>
  existsSync(context.paths.teamFile) ? teamOf(context) : noTeam;
