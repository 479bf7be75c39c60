import * as z from 'zod';
import { namePattern } from '../context/settings.js';

const flag = (description: string) => z.boolean('must be true or false').optional().describe(description);
const text = (description: string) => z.string('must be text').optional().describe(description);

/** Each key is a flag of `create`. */
export const memberSchema = z.strictObject(
  {
    agent: z.string('is required, and names an adapter').describe('The adapter, as `mam adapters` lists it'),
    role: text('What the session is for'),
    cwd: text('Its folder, relative to this file'),
    worktree: text('A branch to work on in a git worktree of its own'),
    'shared-home': flag("Use the agent's real home instead of a private root"),
    conversation: text('An existing conversation to adopt when the session is created'),
    trust: flag('Trust the folder for this session'),
    'allow-mam': flag('Let the agent run `mam job` and `mam send` unasked'),
    lead: flag('Let the agent stop, resume and purge every other session'),
    host: z.enum(['tmux', 'herdr'], 'must be tmux or herdr').optional().describe('The terminal multiplexer'),
    'herdr-session': text('The herdr session'),
    'herdr-workspace': text('The label of the herdr workspace'),
    args: z
      .array(
        z.union([z.string(), z.number(), z.boolean()], 'must be a word'),
        'must be a list, such as [--model, NAME]',
      )
      .optional()
      .describe("The agent's own arguments"),
  },
  'must be a map, such as { agent: NAME }',
);

export const teamSchema = z.looseObject(
  {
    sessions: z
      .record(z.string().regex(namePattern), memberSchema, 'must map names to sessions')
      .describe('The team, by name'),
  },
  'must be a map with the key "sessions"',
);
