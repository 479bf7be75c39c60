import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../platform/errors.js';
import { isInside } from '../platform/paths.js';
import type { Change } from './changes.js';
import { isSubmodule } from './changes.js';
import { findId } from './commits.js';
import type { Git } from './git.js';
import { readable } from './git.js';
import { commonDirOf } from './repository.js';

/** The paths that the checkout's `.gitmodules` names. */
export async function declaredSubmodules(git: Git): Promise<string[]> {
  if (!existsSync(join(git.path, '.gitmodules'))) return [];
  const args = ['config', '-z', '--file', '.gitmodules', '--get-regexp', '^submodule\\..*\\.path$'];
  return (await git.records(args, { statuses: [0, 1] })).map((record) =>
    readable(record.slice(record.indexOf('\n') + 1)),
  );
}

export const isInitialised = (git: Git, path: string) => existsSync(join(git.path, path, '.git'));

/** The submodules in which a git command prints anything, nested ones included. */
async function submodulesWhere(git: Git, ...args: string[]): Promise<string[]> {
  const found: string[] = [];
  for (const path of await declaredSubmodules(git)) {
    if (!isInitialised(git, path)) continue;
    const inner = git.at(join(git.path, path));
    if (await inner.run(...args)) found.push(path);
    found.push(...(await submodulesWhere(inner, ...args)).map((nested) => `${path}/${nested}`));
  }
  return found;
}

/** A worktree has its own copy of each submodule, so nobody else could fetch these commits. */
export const submodulesAhead = (git: Git, ...tips: string[]) =>
  submodulesWhere(git, 'rev-list', '-1', 'HEAD', ...tips, '--not', '--remotes', '--tags');

export const submodulesWithEdits = (git: Git) =>
  submodulesWhere(git, 'status', '--porcelain', '--untracked-files=normal');

/** Gives a worktree the submodules that the main checkout has. The others may be out of the user's reach. */
export async function fetchSubmodules(git: Git, main: Git, timeoutMs: number): Promise<void> {
  for (const path of await declaredSubmodules(git)) {
    if (!isInitialised(main, path)) continue;
    await git.call(['submodule', 'update', '--init', '--checkout', '--', `:(literal)${path}`], { timeoutMs });
    await fetchSubmodules(git.at(join(git.path, path)), main.at(join(main.path, path)), timeoutMs);
  }
}

/** A submodule that stayed at its old commit would look like a change that undoes the new one. Gives a warning for each that must. */
export async function followSubmodules(git: Git, changes: readonly Change[]): Promise<string[]> {
  const warnings: string[] = [];
  for (const { path, before, after } of changes) {
    if (!isSubmodule(after) || !isInitialised(git, path)) continue;
    try {
      // At any other commit, someone is at work in it.
      if ((await findId(git.at(join(git.path, path)), 'HEAD')) !== before?.id) continue;
      await git.run('submodule', 'update', '--checkout', '--recursive', '--', `:(literal)${path}`);
    } catch (error) {
      warnings.push(`The submodule ${path} in ${git.path} stays at its old commit: ${messageOf(error)}`);
    }
  }
  return warnings;
}

/** The repositories in a checkout that git tracks as a bare commit id, with no address to fetch that from. */
export async function undeclaredRepositories(git: Git): Promise<string[]> {
  const [entries, declared] = await Promise.all([git.records(['ls-files', '--stage', '-z']), declaredSubmodules(git)]);
  return entries
    .flatMap((entry) => (entry.startsWith('160000 ') ? readable(entry.slice(entry.indexOf('\t') + 1)) : []))
    .filter((path) => !declared.includes(path) && isInitialised(git, path));
}

/** The submodules, nested ones included, whose repository lies elsewhere than among the checkout's own. */
export async function foreignRepositories(git: Git, common?: string): Promise<string[]> {
  const found: string[] = [];
  for (const path of new Set([...(await declaredSubmodules(git)), ...(await undeclaredRepositories(git))])) {
    if (!isInitialised(git, path)) continue;
    const own = common ?? realpathSync.native(await commonDirOf(git));
    const inner = git.at(join(git.path, path));
    if (!isInside(realpathSync.native(await commonDirOf(inner)), own)) found.push(path);
    else found.push(...(await foreignRepositories(inner, own)).map((nested) => `${path}/${nested}`));
  }
  return found;
}
