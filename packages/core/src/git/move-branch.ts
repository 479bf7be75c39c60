import { join } from 'node:path';
import { MamError } from '../platform/errors.js';
import { someOf } from '../platform/quoting.js';
import { isSameFile } from '../platform/same-file.js';
import type { Change } from './changes.js';
import { changesBetween, stagedChanges } from './changes.js';
import { contains, tipOf } from './commits.js';
import type { Git } from './git.js';
import { GitError, readable } from './git.js';
import { obstaclesTo, stagedInTheWay } from './in-the-way.js';
import type { Move } from './index-lock.js';
import { lockMetBy, noteMove, releaseIndexLock, takeIndexLock, withNextIndex } from './index-lock.js';
import { operationIn, whoWillReturnTo } from './operations.js';
import { commonDirOf, currentBranch, gitDirOf, listWorktrees, topOf } from './repository.js';
import { settleMove } from './settle-move.js';
import { followSubmodules } from './submodules.js';

// Moving a branch that a person has checked out takes three steps: the files, the ref and the index. The ref decides.
// A move that is cut off before it is undone, and one that is cut off after it is finished.

export type MoveResult =
  | { is: 'moved'; warnings: string[] }
  /** The branch is no longer where the caller saw it, or in that checkout. */
  | { is: 'overtaken' }
  /** It can be moved once a person or their git has finished. */
  | { is: 'busy'; why: string }
  /** Someone's uncommitted file would be overwritten. */
  | { is: 'in-the-way'; why: string };

async function obstacleIn(next: Git, { from, to }: Move, changes: Change[]): Promise<string | undefined> {
  const untracked = obstaclesTo(next.path, changes).flatMap((it) => it.untracked);
  if (untracked.length > 0) return `it would overwrite the untracked ${someOf(untracked.map(readable))}`;
  const staged = stagedInTheWay(await stagedChanges(next, from), changes);
  if (staged.length > 0) return `it would overwrite the staged ${someOf(staged.map(({ path }) => path))}`;
  try {
    await next.call(['update-index', '-q', '--refresh'], { statuses: [0, 1] });
    await next.run('read-tree', '-m', '-u', '--dry-run', from, to);
    return undefined;
  } catch (error) {
    if (!(error instanceof GitError) || error.isPassing) throw error;
    const [, path] = /'(.*)'/s.exec(error.said) ?? [];
    return path ? `it would overwrite the uncommitted change to ${path}` : error.said;
  }
}

async function updateRef(git: Git, { branch, from, to }: Move, why: string): Promise<void> {
  await git.call(['update-ref', '-m', why, `refs/heads/${branch}`, to, from], { isTriedOnce: true });
}

async function whereIs(repository: Git, branch: string, common: string): Promise<string | undefined> {
  const found = (await listWorktrees(repository)).find((worktree) => worktree.branch === branch);
  // git lists its own folder in place of a main checkout that lies apart from it.
  if (!found || !isSameFile(found.path, common)) return found?.path;
  if (isSameFile(await gitDirOf(repository), common)) return topOf(repository);
  throw new MamError(
    'refused',
    `git does not say which folder has ${branch} checked out.`,
    'Run mam in that checkout.',
  );
}

async function moveLocked(git: Git, gitDir: string, common: string, move: Move, why: string): Promise<MoveResult> {
  const { branch, from, to, folder } = move;
  if ((await whereIs(git, branch, common)) !== folder || (await tipOf(git, branch)) !== from)
    return { is: 'overtaken' };
  const busyDir = folder ? gitDir : whoWillReturnTo(branch, common);
  const operation = busyDir && (await operationIn(git, busyDir));
  if (operation) return { is: 'busy', why: `${operation} is under way on ${branch}${folder ? ` in ${folder}` : ''}` };
  if (!folder) {
    noteMove(gitDir, move);
    await updateRef(git, move, why);
    return { is: 'moved', warnings: [] };
  }
  const changes = await changesBetween(git, from, to);
  const { next, install } = withNextIndex(git, gitDir);
  const obstacle = await obstacleIn(next, move, changes);
  if (obstacle) return { is: 'in-the-way', why: `${obstacle} in ${folder}` };
  noteMove(gitDir, move);
  await next.call(['read-tree', '-m', '-u', from, to], { isTriedOnce: true });
  // `git switch --create` needs no lock on the index.
  if ((await currentBranch(git)) !== branch)
    throw new GitError('update-ref', folder, { status: undefined, stderr: `${branch} was left` });
  await updateRef(git, move, why);
  install();
  return { is: 'moved', warnings: await followSubmodules(git, changes) };
}

/**
 * Moves a branch on to a later commit, with the files of the checkout that has it. It says `moved` only once it has read
 * that from the branch. The caller is the only mam that moves a branch in this repository, and has run `settleMoves`.
 */
export async function moveBranch(
  repository: Git,
  wanted: Omit<Move, 'kind' | 'folder'>,
  why: string,
): Promise<MoveResult> {
  const common = await commonDirOf(repository);
  const move: Move = { kind: 'move', ...wanted, folder: await whereIs(repository, wanted.branch, common) };
  // If no checkout has the branch, the lock keeps the user from switching to it meanwhile.
  const git = move.folder ? repository.at(move.folder) : repository;
  const gitDir = await gitDirOf(git);
  if (!(await takeIndexLock(gitDir))) return { is: 'busy', why: `git holds the lock ${join(gitDir, 'index.lock')}` };
  const hasMoved = async () => contains(git, await tipOf(git, move.branch), move.to);
  let result: MoveResult;
  try {
    result = await moveLocked(git, gitDir, common, move, why);
  } catch (error) {
    const metLock = lockMetBy(error);
    await settleMove(git, gitDir, common, { wasKilled: !metLock });
    if (await hasMoved()) return { is: 'moved', warnings: [] };
    if (metLock) return { is: 'busy', why: `git holds the lock ${metLock}` };
    if ((await tipOf(git, move.branch)) !== move.from) return { is: 'overtaken' };
    throw error;
  }
  releaseIndexLock(gitDir);
  return result.is !== 'moved' || (await hasMoved()) ? result : { is: 'overtaken' };
}
