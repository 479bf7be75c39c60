import { mkdirSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { someOf } from '../platform/quoting.js';
import { changesBetween } from './changes.js';
import type { Git } from './git.js';
import { notSparse, readable } from './git.js';
import { moveOut, obstaclesTo } from './in-the-way.js';
import type { Replacement } from './index-lock.js';
import { lockedError, lockMetBy, noteMove, releaseIndexLock, takeIndexLock, withNextIndex } from './index-lock.js';
import { commonDirOf, gitDirOf } from './repository.js';
import { finishReplacement, settleMove } from './settle-move.js';
import type { Snapshot, SnapshotOptions } from './snapshot.js';
import { noWorkIn, stageEverything } from './snapshot.js';

export interface ReplaceOptions extends SnapshotOptions {
  /** The folder that keeps what the new tree would overwrite and no tree holds. */
  setAside: string;
}

/** Is given the folder as it is, must first keep whatever of that matters, and names the tree that the folder is to hold. */
export type Decide = (found: Snapshot) => Promise<{ tree: string } & Pick<Replacement, 'head'>>;

/** Ignored files and nested repositories are in no snapshot, so those in the place of a new file move out. Gives warnings. */
async function makeRoom(git: Git, from: string, to: string, options: ReplaceOptions): Promise<string[]> {
  if (from === to) return [];
  const isNoWork = noWorkIn(git, options);
  const paths = obstaclesTo(git.path, await changesBetween(git, from, to))
    .filter(({ untracked }) => !untracked.every(isNoWork))
    .map(({ path }) => path);
  if (paths.length === 0) return [];
  mkdirSync(options.setAside, { recursive: true });
  const target = mkdtempSync(join(options.setAside, 'replaced-'));
  moveOut(git.path, paths, target);
  return [`Tracked files take the place of the untracked ${someOf(paths.map(readable))}, now in ${target}.`];
}

/**
 * Replaces the work in an agent's checkout, and gives warnings. A replacement that is cut off is finished, never undone.
 * The caller is the only mam that moves a branch in this repository, and has run `settleMoves`.
 */
export async function replaceWork(git: Git, options: ReplaceOptions, decide: Decide): Promise<string[]> {
  const gitDir = await gitDirOf(git);
  if (!(await takeIndexLock(gitDir))) throw lockedError(git, gitDir);
  try {
    const index = withNextIndex(git.with({ settings: notSparse }), gitDir);
    const found = await stageEverything(index.next, options);
    const { tree, head } = await decide(found);
    const warnings = await makeRoom(git, found.tree, tree, options);
    const replacement: Replacement = { kind: 'replacement', folder: git.path, from: found.tree, to: tree, head };
    noteMove(gitDir, replacement);
    if (tree !== found.tree) await index.next.run('read-tree', '--reset', '-u', tree);
    warnings.push(...(await finishReplacement(git, gitDir, index, replacement)));
    releaseIndexLock(gitDir);
    return warnings;
  } catch (error) {
    await settleMove(git, gitDir, await commonDirOf(git), { wasKilled: !lockMetBy(error) });
    throw error;
  }
}
