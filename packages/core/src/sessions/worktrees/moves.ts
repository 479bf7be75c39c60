import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { Git } from '../../git/git.js';
import { settleMoves } from '../../git/settle-move.js';
import { tryLock, withLock } from '../../platform/lock.js';
import { portable } from '../../platform/paths.js';
import { launchVariable } from '../../platform/processes/end-processes.js';
import type { Context } from '../context/context.js';
import { gitIn } from './find.js';
import { withNamedLock } from './locks.js';
import { endLeftovers, markOf } from './operator-command.js';

/** Set while a branch is being moved, so that a command learns of a kill without asking git. It names the repository. */
const movingFact = 'movingBranchIn';
const purpose = 'moving a branch';

async function move<T>(context: Context, repository: Git, work: (git: Git) => Promise<T>): Promise<T> {
  const { registry, paths } = context;
  // The mark finds a git that has outlived its mam.
  const marked = (path: string) => new Git(path, { ...context.env, [launchVariable]: markOf(context, purpose) });
  const cutOffIn = registry.fact(movingFact);
  if (cutOffIn !== undefined) {
    await endLeftovers(context, purpose);
    const folder = resolve(paths.workspace, cutOffIn);
    if (existsSync(folder)) await settleMoves(marked(folder));
  }
  const where = portable(repository.path, paths.workspace);
  registry.setFact(movingFact, where);
  const result = await work(marked(repository.path));
  registry.removeFact(movingFact, where);
  return result;
}

/** Runs `work` as the only mam that moves a branch or a checkout's files, once what a killed one has left is settled. */
export const withMoves = <T>(
  context: Context,
  repository: Git,
  seconds: number | undefined,
  work: (git: Git) => Promise<T>,
) => withNamedLock(context, context.paths.lock('merge'), 'merging', seconds, () => move(context, repository, work));

/** Finishes or undoes a landing that was cut off. A session's sandbox would not allow that. */
export async function settleCutOffMove(context: Context): Promise<void> {
  if (context.registry.fact(movingFact) === undefined || context.caller) return;
  const lock = tryLock(context.paths.lock('merge'));
  if (lock) await withLock(lock, () => move(context, gitIn(context), async () => undefined));
}
