import { basename, dirname } from 'node:path';
import { deleteRefs, refsUnder } from '../../git/refs.js';
import { repositoryAt } from '../../git/repository.js';
import { removeTree } from '../../platform/folders.js';
import { noteErasure } from '../../sessions/context/publish.js';
import type { WorkContext } from '../context.js';
import { refsOfLoop } from './folder.js';
import { storeOf } from './read.js';

/** Deletes the loops that ended before a time, with their logs and the refs of their rounds. */
export async function pruneLoops(context: WorkContext, before: number): Promise<void> {
  const { registry, paths, env } = context;
  const loops = registry.loops.finishedBefore(before);
  const ids = new Set(loops.map(({ id }) => id));
  for (const folder of new Set(loops.map((loop) => storeOf(context, loop).path))) {
    const git = await repositoryAt(folder, env);
    if (git)
      await deleteRefs(
        git,
        (await refsUnder(git, refsOfLoop(''))).filter((ref) => ids.has(basename(dirname(ref)))),
      );
  }
  for (const id of ids) for (const path of [paths.ofLoop(id), paths.lock(`loop-${id}`)]) removeTree(path);
  if (ids.size === 0) return;
  registry.transaction(() => {
    for (const id of ids) registry.loops.delete(id);
    noteErasure(context);
  });
}
