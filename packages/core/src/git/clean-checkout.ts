import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { inspect, removeForcibly, removeTree, withTempFolder } from '../platform/folders.js';
import type { Environment } from '../platform/variables.js';
import type { Change } from './changes.js';
import { stagedChanges } from './changes.js';
import { findId, treeOf } from './commits.js';
import type { Git, RawPath } from './git.js';
import { notSparse, readable } from './git.js';
import { writeOwnGitFolder } from './own-git-folder.js';
import { commonDirOf } from './repository.js';
import { withIndexCopy } from './snapshot.js';

/** What a checkout holds must not depend on how the user keeps theirs. */
const settings = { ...notSparse, 'core.bare': 'false', 'checkout.workers': '0' };

/**
 * A folder of mam's own that holds exactly one commit's tree. It is used again and again, and only what differs is written.
 * Code that nobody has reviewed runs in it. So mam's git keeps its index outside, and never reads the `.git` inside.
 */
export class CleanCheckout {
  readonly path: string;
  /** Runs on this folder, with the repository's own objects and settings. */
  readonly git: Git;
  readonly #index: string;
  readonly #common: string;

  private constructor(repository: Git, common: string, path: string, index: string) {
    this.path = path;
    this.#index = index;
    this.#common = common;
    this.git = repository.at(path).with({ settings, index, variables: { GIT_DIR: common, GIT_WORK_TREE: path } });
  }

  /** Nobody else may use `path` or `index` meanwhile. */
  static async open(repository: Git, path: string, index: string): Promise<CleanCheckout> {
    return new CleanCheckout(repository, await commonDirOf(repository), path, index);
  }

  /** Makes it hold this commit and nothing else. A submodule is filled from the first of `sources` that has its commit. */
  async reset(commit: string, sources: readonly string[]): Promise<void> {
    try {
      await this.#writeFiles(commit);
    } catch {
      // What ran here last may have left anything, such as a folder that cannot be written.
      await removeCheckout(this.path, this.#index, this.git.env);
      await this.#writeFiles(commit);
    }
    await Promise.all([this.#fillSubmodules(sources), this.showHead(commit)]);
  }

  /** Deletes what the commit does not have, as far as that can be done. The next `reset` makes sure. */
  async clean(): Promise<void> {
    await this.git.run('clean', '-ffdxq').catch(() => undefined);
  }

  /** Writes a `.git` for the commands that run here. It has the repository's history, and nothing done in it reaches that. */
  async showHead(commit: string): Promise<void> {
    const own = join(this.path, '.git');
    const [common, index] = [this.#common, this.#index];
    removeTree(own);
    await writeOwnGitFolder(this.git, own, {
      common,
      commit,
      index,
      settings: { lfs: { storage: join(common, 'lfs') } },
    });
  }

  /** Which of these files differ from the commit by now, and the tree that has them as they are. */
  async takeChangesTo(paths: readonly RawPath[], commit: string): Promise<{ tree: string; changes: Change[] }> {
    return withIndexCopy(this.git, async (git) => {
      await git.feed(['update-index', '--remove', '-z', '--stdin'], paths);
      const changes = await stagedChanges(git, commit);
      return { changes, tree: changes.length > 0 ? await git.run('write-tree') : await treeOf(git, commit) };
    });
  }

  async #writeFiles(commit: string): Promise<void> {
    if (!inspect(this.path)?.isDirectory()) removeTree(this.path);
    mkdirSync(this.path, { recursive: true });
    mkdirSync(dirname(this.#index), { recursive: true });
    removeTree(join(this.path, '.git'));
    // This comes first, because a stray `.gitattributes` would change how the files are written.
    await this.git.run('clean', '-ffdxq');
    const isConverting = ({ path }: Change) => basename(path) === '.gitattributes';
    // git does not write a file again merely because its line endings are now to be others.
    if (existsSync(this.#index) && (await stagedChanges(this.git, commit)).some(isConverting)) {
      rmSync(this.#index);
      await this.git.run('clean', '-ffdxq');
    }
    await this.git.run('read-tree', '--reset', '-u', commit);
  }

  async #fillSubmodules(sources: readonly string[]): Promise<void> {
    if (!existsSync(join(this.path, '.gitmodules'))) return;
    for (const record of await this.git.records(['ls-files', '--stage', '-z'])) {
      const [, commit, path] = /^160000 (\w+) \d\t(.*)/s.exec(readable(record)) ?? [];
      if (!commit || !path) continue;
      const target = join(this.path, path);
      removeTree(target);
      mkdirSync(target);
      const copies = sources.map((source) => join(source, path)).filter((copy) => existsSync(join(copy, '.git')));
      for (const copy of copies) {
        const repository = this.git.at(copy);
        if (!(await findId(repository, `${commit}^{commit}`))) continue;
        await withTempFolder(async (folder) =>
          (await CleanCheckout.open(repository, target, join(folder, 'index'))).reset(commit, copies),
        );
        break;
      }
    }
  }
}

export async function removeCheckout(path: string, index: string, env: Environment): Promise<void> {
  rmSync(index, { force: true });
  await removeForcibly(path, env);
}
