import { constants, existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { unlessMissing } from '../platform/errors.js';
import { listNames } from '../platform/files.js';
import { inspect } from '../platform/folders.js';
import { findProgram } from '../platform/run.js';
import type { Environment } from '../platform/variables.js';
import { Git, readable } from './git.js';

/** git for a folder, or `undefined` if the folder is in no repository or git is not installed. */
export async function repositoryAt(folder: string, env: Environment): Promise<Git | undefined> {
  if (!existsSync(folder) || !(await findProgram('git', env))) return undefined;
  const git = new Git(folder, env);
  return (await git.call(['rev-parse', '--git-dir'], { statuses: [0, 128] })).status === 0 ? git : undefined;
}

const maxRemembered = 200;
const remembered = new Map<string, string>();

/** Where a part of a checkout lies. Every step asks, so the answer is kept for as long as the folder has the same `.git`. */
async function locate(git: Git, flags: string[], statuses = [0]): Promise<string | undefined> {
  const own = git.isPlain ? inspect(join(git.path, '.git')) : undefined;
  const key = own && [git.path, own.ino, own.isDirectory() ? own.birthtimeMs : own.ctimeMs, ...flags].join('\0');
  if (key && existsSync(remembered.get(key) ?? '')) return remembered.get(key);
  const { status, output } = await git.call(['rev-parse', '--path-format=absolute', ...flags], { statuses });
  if (status !== 0) return undefined;
  const path = readable(output).slice(0, -1);
  if (remembered.size >= maxRemembered) remembered.clear();
  if (key) remembered.set(key, path);
  return path;
}

/** The top of the checkout that holds git's folder. A bare repository has none. */
export const topOf = (git: Git) => locate(git, ['--show-toplevel'], [0, 128]);

export const gitDirOf = (git: Git) => locate(git, ['--absolute-git-dir']) as Promise<string>;

/** The git folder that all worktrees of a repository share. */
export const commonDirOf = (git: Git) => locate(git, ['--git-common-dir']) as Promise<string>;

/** The git folder of each checkout, the main one first. */
export const gitDirsIn = (common: string) => [
  common,
  ...listNames(join(common, 'worktrees')).map((name) => join(common, 'worktrees', name)),
];

/** Where the user's git looks for hooks in this checkout. */
export const hooksDirOf = (git: Git) =>
  git
    .with({ settings: { 'core.hooksPath': undefined } })
    .run('rev-parse', '--path-format=absolute', '--git-path', 'hooks');

export interface Worktree {
  path: string;
  branch: string | undefined;
  isLinked: boolean;
  /** `git worktree add` was cut short. */
  isHalfMade: boolean;
}

/** The repository's checkouts, the main one first. */
export async function listWorktrees(git: Git): Promise<Worktree[]> {
  const listing = await git.run('worktree', 'list', '--porcelain', '-z');
  return listing.split('\0\0').flatMap((entry, index) => {
    const fields = entry.split('\0');
    const field = (start: string) => fields.find((it) => it.startsWith(start))?.slice(start.length);
    const path = field('worktree ');
    if (!path || (field('bare') ?? field('prunable')) !== undefined) return [];
    const isHalfMade = fields.includes('locked initializing');
    return { path, branch: field('branch refs/heads/'), isLinked: index > 0, isHalfMade };
  });
}

/** The branch that is checked out, if one is. */
export async function currentBranch(git: Git): Promise<string | undefined> {
  return (await git.find('symbolic-ref', '--quiet', 'HEAD'))?.replace(/^refs\/heads\//, '');
}

/** The paths that are changed or untracked, also within submodules. */
export async function uncommittedIn(git: Git): Promise<string[]> {
  const flags = ['--porcelain', '-z', '--no-renames', '--untracked-files=normal', '--ignore-submodules=none'];
  return (await git.records(['status', ...flags])).map((entry) => readable(entry.slice(3)));
}

/** The path of a hook, if git would run it. */
export async function hookNamed(git: Git, name: string): Promise<string | undefined> {
  const path = join(await hooksDirOf(git), name);
  return (unlessMissing(() => statSync(path))?.mode ?? 0) & constants.S_IXUSR ? path : undefined;
}
