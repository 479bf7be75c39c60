import { MamError } from '../../platform/errors.js';
import { parseJson } from '../../platform/files.js';
import { fullHash } from '../../platform/hashes.js';
import { requireGrants } from '../../sessions/context/authority.js';
import { settingsFrom } from '../../store/settings/given.js';
import type { LoopChoices } from '../../store/settings/loop-choices.js';
import type { CreateOptions } from '../../store/settings/table.js';
import type { WorkContext } from '../context.js';
import type { Team } from './file.js';

// Agents can write to mam.yaml, and mam runs its commands outside any sandbox. So only those count that the file had at the
// operator's last `up`.

const approvedFact = 'approvedCommands';

const workersFact = 'approvedWorkers';

/** By where each stands in the file. */
type Commands = Record<string, string | undefined>;

const setupKey = (name: string) => `sessions.${name}.setup`;

const approvedIn = ({ registry }: WorkContext): Commands => parseJson<Commands>(registry.fact(approvedFact)) ?? {};

function commandsOf({ members, workers, loop }: Team): Commands {
  return {
    ...Object.fromEntries([...members].map(([name, { setup }]) => [setupKey(name), setup || undefined])),
    ...Object.fromEntries([...workers].map(([name, { setup }]) => [`workers.${name}.setup`, setup || undefined])),
    'loop.check': loop.check || undefined,
    'loop.setup': loop.setup || undefined,
  };
}

/** For the operator's `up`. It tells them of each command that is new. */
export function approveCommands(context: WorkContext, team: Team): void {
  const [before, commands] = [approvedIn(context), commandsOf(team)];
  for (const [key, command] of Object.entries(commands))
    if (command !== undefined && command !== before[key])
      context.warn(`mam.yaml has a new command, which mam runs outside any sandbox. ${key}: ${command}`);
  context.registry.setFact(approvedFact, JSON.stringify(commands));
  context.registry.setFact(
    workersFact,
    JSON.stringify([...team.workers.values()].map((worker) => fullHash(JSON.stringify(worker)))),
  );
}

function approved(context: WorkContext, key: string, written: string | undefined): string | undefined {
  const command = approvedIn(context)[key];
  if (command === (written || undefined)) return command;
  const news = `${key} in mam.yaml has changed since the operator last ran \`mam up\``;
  // Going on without the command would pass a tree unchecked, or start an agent in a worktree that is not set up.
  if (command === undefined)
    throw new MamError(
      'refused',
      `${news}, and only that makes mam run a command from the file.`,
      'The operator can read it, and run `mam up`.',
    );
  context.warn(`${news}, so mam keeps to: ${command}`);
  return command;
}

export const withApprovedSetup = (context: WorkContext, name: string, options: CreateOptions): CreateOptions => ({
  ...options,
  setup: approved(context, setupKey(name), options.setup),
});

export const approvedForLoop = (context: WorkContext, file: LoopChoices, key: 'check' | 'setup') =>
  approved(context, `loop.${key}`, file[key]);

/** A session may use a worker as the operator's last `up` saw it. Any other must grant no more than that session has. */
export async function approvedWorker(
  context: WorkContext,
  name: string,
  options: CreateOptions,
): Promise<CreateOptions> {
  if (!context.registry.fact(workersFact)?.includes(fullHash(JSON.stringify(options))))
    await requireGrants(context, options.agent, settingsFrom(options, context.surroundings));
  return { ...options, setup: approved(context, `workers.${name}.setup`, options.setup) };
}
