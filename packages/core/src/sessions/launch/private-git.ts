import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import type { Git } from '../../git/git.js';
import { writeOwnGitFolder } from '../../git/own-git-folder.js';
import { commonDirOf, currentBranch, gitDirOf } from '../../git/repository.js';
import { readText } from '../../platform/files.js';
import { inspect, removeTree, writeInto } from '../../platform/folders.js';

/**
 * Gives a worker a git folder of its own in `parent`, in which it can stash and commit. It lasts while mam leaves the real HEAD
 * where it is. Its settings can then name programs, so mam never opens it again, and takes only the worker's files.
 * `shown` is what takes the place of the checkout's `.git`. That needs a mount, which macOS lacks.
 */
export async function openPrivateGit(repository: Git, folder: string, parent: string) {
  const real = inspect(join(folder, '.git'));
  if (!real || process.platform !== 'linux') return undefined;
  const git = repository.at(folder);
  const commit = await git.run('rev-parse', 'HEAD');
  const path = join(parent, `git-${commit.slice(0, 12)}`);
  if (!existsSync(path)) {
    const [common, gitDir, branch, name = 'mam', email = 'mam@localhost', ignoreFile] = await Promise.all([
      commonDirOf(repository),
      gitDirOf(git),
      currentBranch(git),
      git.find('config', 'user.name'),
      git.find('config', 'user.email'),
      git.find('config', '--path', 'core.excludesFile'),
    ]);
    const partial = `${path}.new`;
    removeTree(partial);
    await writeOwnGitFolder(git, partial, {
      ...{ common, commit, branch, index: join(gitDir, 'index'), ignored: ignoreFile && readText(ignoreFile) },
      settings: { user: { name, email }, commit: { gpgSign: 'false' }, tag: { gpgSign: 'false' } },
    });
    renameSync(partial, path);
  }
  writeInto(parent, 'git-file', `gitdir: ${path}\n`);
  return { path, shown: real.isFile() ? join(parent, 'git-file') : path };
}
