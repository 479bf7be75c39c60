import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { MamError, unlessMissing } from '../platform/errors.js';
import { writeInto } from '../platform/folders.js';
import type { Environment } from '../platform/variables.js';
import type { GitOptions } from './git.js';
import { git, withoutHooks } from './git.js';
/** What git prints. Its failure is an error. */
export async function requireGit(cwd: string, env: Environment, args: string[], options?: GitOptions): Promise<string> {
  const { status, stdout, stderr } = await git(cwd, env, args, options);
  if (status === 0) return stdout;
  throw new MamError(
    'failed',
    `\`git ${args.find((arg) => /^[a-z-]+$/.test(arg) && !arg.startsWith('-'))}\` failed in ${cwd}: ${stderr}`,
    'Correct that, then run the command again.',
  );
}

async function withTempFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'mam-git-'));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Stores a checkout as it is now as a git tree, untracked files included, and gives its id. Its index is not touched. */
export function snapshotTree(cwd: string, env: Environment): Promise<string> {
  return withTempFolder(async (folder) => {
    const index = join(folder, 'index');
    const real = resolve(cwd, await requireGit(cwd, env, ['rev-parse', '--git-path', 'index']));
    // With a copy of the real index, git reads only the files that have changed. It tells by the index's own date
    // which files may have changed again within the same second.
    unlessMissing(() => cpSync(real, index, { preserveTimestamps: true }));
    await requireGit(cwd, env, [...withoutHooks, 'add', '--all'], { index });
    return requireGit(cwd, env, [...withoutHooks, 'write-tree'], { index });
  });
}

/** Gives `work` an environment in which git stores nothing in the repository. An agent's sandbox would forbid that. */
export function withoutStoring<T>(cwd: string, env: Environment, work: (env: Environment) => Promise<T>): Promise<T> {
  return withTempFolder(async (folder) => {
    const objects = resolve(cwd, await requireGit(cwd, env, ['rev-parse', '--git-path', 'objects']));
    writeInto(folder, 'info/alternates', `${objects}\n`);
    return work({ ...env, GIT_OBJECT_DIRECTORY: folder });
  });
}

export interface Changes {
  /** The counts are `null` for a binary file. */
  files: { path: string; added: number | null; removed: number | null }[];
  /** `null` if only the counts were asked for. */
  patch: string | null;
}

/** What differs between two trees or commits. The user's settings for `git diff` have no part in it. */
export async function changesBetween(
  cwd: string,
  env: Environment,
  from: string,
  to: string,
  { stat = false } = {},
): Promise<Changes> {
  const compare = (...flags: string[]) =>
    requireGit(cwd, env, ['-c', 'core.quotePath=false', 'diff-tree', '-r', ...flags, from, to]);
  const [counts, patch] = await Promise.all([
    compare('--numstat', '-z'),
    stat ? null : compare('--patch', '--find-renames'),
  ]);
  const countOf = (text = '-') => (text === '-' ? null : Number(text));
  const files = [...counts.matchAll(/(\d+|-)\t(\d+|-)\t([^\0]+)\0/g)].map(([, added, removed, path = '']) => ({
    path,
    added: countOf(added),
    removed: countOf(removed),
  }));
  return { files, patch: patch && `${patch}\n` };
}
