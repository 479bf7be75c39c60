import type { Git } from './git.js';
import { notSparse } from './git.js';
import type { Replacement } from './index-lock.js';
import { lockedError, lockMetBy, noteMove, releaseIndexLock, takeIndexLock, withNextIndex } from './index-lock.js';
import { commonDirOf, gitDirOf } from './repository.js';
import { finishReplacement, settleMove } from './settle-move.js';
import type { Snapshot, SnapshotOptions } from './snapshot.js';
import { stageEverything } from './snapshot.js';

/**
 * Replaces the work in an agent's checkout, and gives warnings. `decide` is given the folder as it is, must first keep whatever
 * of that matters, and names the tree that the folder is to hold. A replacement that is cut off is finished, never undone.
 * The caller is the only mam that moves a branch in this repository, and has run `settleMoves`.
 */
export async function replaceWork(
  git: Git,
  options: SnapshotOptions,
  decide: (found: Snapshot) => Promise<{ tree: string } & Pick<Replacement, 'head'>>,
): Promise<string[]> {
  const gitDir = await gitDirOf(git);
  if (!(await takeIndexLock(gitDir))) throw lockedError(git, gitDir);
  try {
    const index = withNextIndex(git.with({ settings: notSparse }), gitDir);
    const found = await stageEverything(index.next, options);
    const { tree, head } = await decide(found);
    const replacement: Replacement = { kind: 'replacement', folder: git.path, from: found.tree, to: tree, head };
    noteMove(gitDir, replacement);
    if (tree !== found.tree) await index.next.run('read-tree', '--reset', '-u', tree);
    const warnings = await finishReplacement(git, gitDir, index, replacement);
    releaseIndexLock(gitDir);
    return warnings;
  } catch (error) {
    await settleMove(git, gitDir, await commonDirOf(git), { wasKilled: !lockMetBy(error) });
    throw error;
  }
}
