import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { unlessMissing } from '../platform/errors.js';
import { commitAsMam, findId } from './commits.js';
import type { Git } from './git.js';
import { rawOf } from './git.js';
import { commonDirOf } from './repository.js';

export async function refsUnder(git: Git, ...patterns: string[]): Promise<string[]> {
  return (await git.run('for-each-ref', '--format=%(refname)', ...patterns)).split('\n').filter(Boolean);
}

export async function deleteRefs(git: Git, refs: readonly string[]): Promise<void> {
  await git.feed(
    ['update-ref', '-z', '--stdin'],
    refs.map((ref) => `delete ${rawOf(ref)}\0`),
  );
}

/**
 * Keeps a tree and some commits from git's garbage collection, along with whatever the ref has held before.
 * Only the caller writes this ref, so a lock on it was left by a kill.
 */
export async function keepOnRef(
  git: Git,
  ref: string,
  tree: string,
  parents: string[],
  message: string,
): Promise<string> {
  const [earlier, common] = await Promise.all([findId(git, ref), commonDirOf(git)]);
  const commit = await commitAsMam(git, tree, [...parents, ...(earlier ? [earlier] : [])], message);
  unlessMissing(() => rmSync(join(common, `${ref}.lock`), { force: true }));
  await git.run('update-ref', ref, commit);
  return commit;
}
