import { statSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import type { Git } from './git.js';

// Settings of the user's git that would undo the sandbox of a worker.

async function settingsLike(git: Git, pattern: string, ...scope: string[]): Promise<[key: string, value: string][]> {
  const { output } = await git.call(['config', ...scope, '--null', '--get-regexp', pattern], { statuses: [0, 1] });
  return output.split('\0').map((entry) => entry.split(/\n(.*)/s, 2) as [string, string]);
}

/** A long name before the `@` is a token too. */
const login = /https?:\/\/(?:[^\s/@]*:[^\s/@]+|[^\s/@]{32,})@|extraheader authorization:/i;

/** Whether the repository's own configuration, which git in a worktree must read, holds a password or a token. */
export const holdsLogin = async (git: Git) =>
  (await settingsLike(git, '^(remote|url|http|submodule|lfs)\\.', '--local')).some((entry) =>
    login.test(entry.join(' ')),
  );

/** A filter or driver that names a file by its path in the checkout. In a worktree, git would run the builder's version of that. */
export async function driverInCheckout(git: Git): Promise<{ key: string; path: string } | undefined> {
  const isFile = (word: string) =>
    !isAbsolute(word) && statSync(join(git.path, word), { throwIfNoEntry: false })?.isFile();
  for (const [key, value = ''] of await settingsLike(
    git,
    '^(filter\\..*\\.(clean|smudge|process)|merge\\..*\\.driver)$',
  )) {
    const path = value.split(/[\s'"=;|&]+/).find(isFile);
    if (path) return { key, path };
  }
  return undefined;
}
