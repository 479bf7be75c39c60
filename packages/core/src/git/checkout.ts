import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { MamError } from '../platform/errors.js';
import type { RunResult } from '../platform/run.js';
import type { Environment } from '../platform/variables.js';
import { git, withoutHooks } from './git.js';
import { requireGit, snapshotTree } from './git-tree.js';
/** The commits and branches of one checkout. No hook runs, because a hook can be a file that an agent has written. */
export class Checkout {
  readonly path: string;
  readonly #env: Environment;

  constructor(path: string, env: Environment) {
    this.path = path;
    this.#env = env;
  }

  attempt(...args: string[]): Promise<RunResult> {
    return git(this.path, this.#env, [...withoutHooks, ...args]);
  }

  run(...args: string[]): Promise<string> {
    return requireGit(this.path, this.#env, [...withoutHooks, ...args]);
  }

  /** The id that a name such as `HEAD` stands for, if it exists. */
  async find(name: string): Promise<string | undefined> {
    return (await this.attempt('rev-parse', '--quiet', '--verify', name)).stdout || undefined;
  }

  idOf(name: string): Promise<string> {
    return this.run('rev-parse', '--verify', name);
  }

  treeOf(commit: string): Promise<string> {
    return this.idOf(`${commit}^{tree}`);
  }

  /** `HEAD`, and the other side of a merge that is under way. */
  async heads(): Promise<string[]> {
    return (await Promise.all([this.idOf('HEAD'), this.find('MERGE_HEAD')])).flatMap((id) => id ?? []);
  }

  async contains(commit: string, ancestor: string): Promise<boolean> {
    return (await this.attempt('merge-base', '--is-ancestor', ancestor, commit)).status === 0;
  }

  /**
   * git reads a file again and again if it was written in the same second as the index, as in a new worktree.
   * This ends that, and stages nothing. It only saves time, so a locked index is no error.
   */
  async refreshIndex(): Promise<void> {
    await this.attempt('update-index', '-q', '--refresh');
  }

  snapshot(): Promise<string> {
    return snapshotTree(this.path, this.#env);
  }

  /** The paths that are changed or untracked, also within submodules. */
  async uncommitted(): Promise<string[]> {
    const status = await this.run(
      '--no-optional-locks',
      'status',
      '--porcelain',
      '-z',
      '--no-renames',
      '--untracked-files=normal',
      '--ignore-submodules=none',
    );
    return status.split('\0').flatMap((entry) => entry.slice(3) || []);
  }

  /** The submodules in which `command` prints anything. */
  async submodulesWhere(command: string): Promise<string[]> {
    if (!existsSync(join(this.path, '.gitmodules'))) return [];
    const found = await this.run(
      'submodule',
      '--quiet',
      'foreach',
      '--recursive',
      `[ -z "$(${command})" ] || printf '%s\\n' "$displaypath"`,
    );
    return found.split('\n').filter(Boolean);
  }

  /** After a merge, a submodule that stayed at its old commit would look like a change that undoes the new one. */
  async updateSubmodules(): Promise<void> {
    if (existsSync(join(this.path, '.gitmodules'))) await this.run('submodule', 'update', '--init', '--recursive');
  }

  /** What a merge of two commits would give, worked out without touching any file. */
  async combine(ours: string, theirs: string): Promise<{ tree: string; conflicts: string[] }> {
    const { status, stdout, stderr } = await this.attempt(
      'merge-tree',
      '--write-tree',
      '--name-only',
      '--no-messages',
      '-z',
      ours,
      theirs,
    );
    const [tree, ...paths] = stdout.split('\0').filter(Boolean);
    if (tree && (status === 0 || status === 1))
      return { tree, conflicts: status === 1 && paths.length === 0 ? ['.'] : paths };
    throw new MamError(
      'failed',
      `git could not work out the merge: ${stderr.split('\n')[0]}`,
      'Check that the branches have a common history, and that git is 2.38 or later.',
    );
  }

  /** Makes a commit that no branch has yet. */
  async commit(tree: string, parents: string[], message: string): Promise<string> {
    const isSigned = (await this.attempt('config', '--type=bool', 'commit.gpgSign')).stdout === 'true';
    const args = ['commit-tree', ...(isSigned ? ['-S'] : []), ...parents.flatMap((parent) => ['-p', parent]), tree];
    return requireGit(this.path, this.#env, args, { input: `${message}\n` });
  }

  /** Moves the branch and its files on to a later commit. git refuses, and changes nothing, if a file of someone's is in the way. */
  fastForward(commit: string): Promise<RunResult> {
    return this.attempt('merge', '--ff-only', '--quiet', '--no-autostash', '--no-overwrite-ignore', commit);
  }
}
