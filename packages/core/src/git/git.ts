import type { RunOptions } from '../platform/run.js';
import { findProgram, type RunResult, run } from '../platform/run.js';
import type { Environment } from '../platform/variables.js';

export interface GitOptions extends Pick<RunOptions, 'input' | 'timeoutMs'> {
  /** An index file to use in place of the checkout's own. */
  index?: string;
}

export const withoutHooks = ['-c', 'core.hooksPath=/dev/null'];

export function git(
  cwd: string,
  env: Environment,
  args: string[],
  { index, ...options }: GitOptions = {},
): Promise<RunResult> {
  // Inside a git hook these name another repository than the one that holds `cwd`.
  const ownEnv = { ...env, GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: index };
  return run('git', args, { ...options, cwd, env: ownEnv });
}

/** What git prints, or `undefined` if it fails or is not installed, as outside a repository. */
export async function askGit(cwd: string, env: Environment, ...args: string[]): Promise<string | undefined> {
  if (!(await findProgram('git', env))) return undefined;
  const { status, stdout } = await git(cwd, env, args);
  return status === 0 ? stdout : undefined;
}

/** The repository's checkouts, the main one first. */
export async function listWorktrees(cwd: string, env: Environment) {
  const listing = await askGit(cwd, env, 'worktree', 'list', '--porcelain');
  return (listing?.split('\n\n') ?? []).flatMap((entry, index) => {
    const path = /^worktree (.+)$/m.exec(entry)?.[1];
    const branch = /^branch refs\/heads\/(.+)$/m.exec(entry)?.[1];
    return path && !/^(bare|prunable)/m.test(entry)
      ? [{ path, branch, isLinked: index > 0, isHalfMade: /^locked initializing$/m.test(entry) }]
      : [];
  });
}
