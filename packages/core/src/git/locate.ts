import { existsSync, realpathSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { unlessMissing } from '../platform/errors.js';
import { readText } from '../platform/files.js';
import { ancestorsOf, realFolder } from '../platform/paths.js';
import { isSameFile } from '../platform/same-file.js';
import type { Environment } from '../platform/variables.js';
import type { Git } from './git.js';
import { commonDirOf, currentBranch, listWorktrees, repositoryAt, topOf } from './repository.js';

/** With `staysInRepository`, a workspace in a folder above the repository does not count. */
export async function locateWorkspace(
  named: string | undefined,
  cwd: string,
  env: Environment,
  staysInRepository = false,
): Promise<string> {
  const chosen = named ?? (env.MAM_WORKSPACE || undefined);
  if (chosen !== undefined) return realFolder(resolve(cwd, chosen), 'workspace');

  const here = realpathSync.native(cwd);
  const folders = ancestorsOf(here);
  const top = staysInRepository ? folders.findIndex((folder) => existsSync(join(folder, '.git'))) : -1;
  const marked = (top < 0 ? folders : folders.slice(0, top + 1)).find((folder) =>
    ['.mam', 'mam.yaml'].some((name) => existsSync(join(folder, name))),
  );
  if (marked && existsSync(join(marked, '.mam'))) return marked;
  // A linked worktree has its own copy of a committed mam.yaml, but shares the registry of the main checkout.
  if (marked && !unlessMissing(() => statSync(join(marked, '.git')))?.isFile()) return marked;

  const git = await repositoryAt(here, env);
  return realpathSync.native((git && (await checkoutOfRepository(git))) ?? marked ?? here);
}

/** Names the checkout that holds `.mam/`. Where the git folder lies apart, git itself does not know its main checkout. */
export const pointerFile = 'mam-workspace';

/** The one checkout that is the workspace for all of a repository's worktrees. */
async function checkoutOfRepository(git: Git): Promise<string | undefined> {
  const [top, common, worktrees] = await Promise.all([topOf(git), commonDirOf(git), listWorktrees(git)]);
  const gitDir = realpathSync.native(common);
  const [configured, defaultBranch] = await Promise.all([
    git.find('config', '--file', join(gitDir, 'config'), 'core.worktree'),
    currentBranch(git.with({ variables: { GIT_DIR: gitDir } })),
  ]);
  const isInMain = top !== undefined && !worktrees.some(({ path, isLinked }) => isLinked && path === top);
  const usual = [
    isInMain ? top : undefined,
    configured && resolve(gitDir, configured),
    // git lists its own folder in place of a main checkout that it cannot find.
    worktrees.find(({ path, isLinked }) => !isLinked && path !== gitDir)?.path,
    // A bare repository has no main checkout. The worktree of its default branch is the one most likely to stay.
    worktrees.find(({ branch, isLinked }) => isLinked && branch === defaultBranch)?.path,
    top,
  ].filter((path) => path !== undefined);
  // A team that exists comes first, wherever an earlier release has put it.
  const anywhere = [readText(join(gitDir, pointerFile)), ...usual, ...worktrees.map(({ path }) => path)];
  const inUse = anywhere.find(
    (path) => path && existsSync(join(path, '.mam')) && isOfRepository(path, gitDir, worktrees),
  );
  return inUse ?? usual[0];
}

/** A copy of a repository has a copy of the pointer, which names the original's checkout. */
function isOfRepository(path: string, gitDir: string, worktrees: { path: string }[]): boolean {
  if (worktrees.some((worktree) => worktree.path === path)) return true;
  const marker = join(path, '.git');
  const named = unlessMissing(() => statSync(marker))?.isFile() && /^gitdir: (.+)/.exec(readText(marker) ?? '')?.[1];
  return isSameFile(named ? resolve(path, named) : marker, gitDir);
}
