import { existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { deleteRefs, refsUnder } from '../../git/refs.js';
import { repositoryAt } from '../../git/repository.js';
import { dayMs } from '../../platform/clock.js';
import { removeTree } from '../../platform/folders.js';
import { noteErasure } from '../../sessions/context/publish.js';
import { purge } from '../../sessions/operations/purge.js';
import { lockOfSession } from '../../sessions/reconcile/exclusive.js';
import { lockOfBranch } from '../../sessions/worktrees/locks.js';
import type { Loop } from '../../store/loop-row.js';
import { isInquiry, isUnfinished } from '../../store/loop-row.js';
import type { WorkContext } from '../context.js';
import { folderOfLoop } from './engine/record.js';
import { refsOfLoop } from './folders/folder.js';
import { storeOf } from './read.js';

const keptConversationsMs = 14 * dayMs;

async function purgeWorkers(context: WorkContext, names: string[]): Promise<void> {
  if (names.length === 0) return;
  for (const { name, error } of await purge(context, names, { yes: true }))
    if (error) context.warn(`${name} stays: ${error.message}`);
}

export const purgeOldWorkers = (context: WorkContext) =>
  purgeWorkers(context, context.registry.loops.sessionsOfEnded(context.clock.now() - keptConversationsMs));

export const hasLeftWorktree = (context: WorkContext, loop: Loop) =>
  !isUnfinished(loop) && !loop.namedBuilder && !isInquiry(loop) && existsSync(folderOfLoop(context, loop));

/** Deletes the loops that ended before a time, with their workers' conversations, their logs and the refs of their rounds. */
export async function pruneLoops(context: WorkContext, before: number): Promise<number> {
  const { registry, paths, env } = context;
  const due = registry.loops.prunable(before).filter((loop) => {
    // Without its record, no command would know whose worktree that is.
    if (hasLeftWorktree(context, loop))
      context.warn(
        `The loop ${loop.id} stays, since its worktree holds files that git does not. \`mam loop cancel ${loop.id} --discard\` deletes them.`,
      );
    return !hasLeftWorktree(context, loop);
  });
  const workers = due.flatMap(({ id }) => registry.sessions.ofLoop(id).map(({ name }) => name));
  await purgeWorkers(context, workers);
  const loops = due.filter(({ id }) => registry.sessions.ofLoop(id).length === 0);
  const ids = new Set(loops.map(({ id }) => id));
  if (ids.size === 0) return 0;
  for (const folder of new Set(loops.map((loop) => storeOf(context, loop).path))) {
    const git = await repositoryAt(folder, env);
    if (git)
      await deleteRefs(
        git,
        (await refsUnder(git, refsOfLoop(''))).filter((ref) => ids.has(basename(dirname(ref)))),
      );
  }
  for (const { id, namedBuilder, branch } of loops) {
    const seats = registry.attempts.ofLoop(id).flatMap(({ seat, session }) => [`${id}-${seat}`, session ?? '']);
    for (const name of new Set([...seats, ...workers].filter((it) => it.startsWith(id))))
      removeTree(lockOfSession(context, name));
    if (!namedBuilder && branch) removeTree(lockOfBranch(context, branch));
    for (const path of [paths.ofLoop(id), paths.lock(`loop-${id}`)]) removeTree(path);
  }
  registry.transaction(() => {
    registry.loops.delete([...ids]);
    registry.plans.deleteUnused();
    const run = registry.runs.latest();
    if (run) registry.runs.save({ ...run, learned: run.learned.filter(({ loop }) => !ids.has(loop)) });
    registry.events.deleteOfLoops([...ids]);
    noteErasure(context);
  });
  return ids.size;
}
