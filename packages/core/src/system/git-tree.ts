import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Environment } from '../adapter/contract.js';
import { MamError, unlessMissing } from '../base/errors.js';
import { git } from './git.js';

/** What git prints. Its failure is an error. */
export async function requireGit(cwd: string, env: Environment, args: string[], index?: string): Promise<string> {
  const { status, stdout, stderr } = await git(cwd, env, args, undefined, index);
  if (status === 0) return stdout;
  throw new MamError(
    'failed',
    `\`git ${args[0]}\` failed in ${cwd}: ${stderr}`,
    'Correct that, then run the command again.',
  );
}

/** Stores a checkout as it is now as a git tree, untracked files included, and gives its id. Its index is not touched. */
export async function snapshotTree(cwd: string, env: Environment): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), 'mam-index-'));
  const index = join(folder, 'index');
  try {
    const real = resolve(cwd, await requireGit(cwd, env, ['rev-parse', '--git-path', 'index']));
    // With a copy of the real index, git reads only the files that have changed.
    unlessMissing(() => copyFileSync(real, index));
    await requireGit(cwd, env, ['add', '--all'], index);
    return await requireGit(cwd, env, ['write-tree'], index);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
