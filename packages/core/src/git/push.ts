import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Git } from './git.js';
import { callRemote, fetchRef, pushFlags } from './remote.js';
import { commonDirOf } from './repository.js';

// Changing refs on `origin`. Nothing here replaces a commit there that the caller has not seen.

/**
 * Sets a ref on the remote to `to`, or deletes it, if it is at `from` or is missing as expected. The remote does that in one step.
 * Gives false if it is somewhere else.
 */
export async function swapRef(
  git: Git,
  ref: string,
  from: string | undefined,
  to: string | undefined,
): Promise<boolean> {
  try {
    await callRemote(git, [...pushFlags, `--force-with-lease=${ref}:${from ?? ''}`, 'origin', `${to ?? ''}:${ref}`]);
    return true;
  } catch (error) {
    // The push may have arrived although its answer has not.
    const now = await fetchRef(git, ref);
    if (now === from) throw error;
    return now === to;
  }
}

/** Git LFS does this in a hook, and mam's git runs none. */
export async function pushLargeFiles(git: Git, commit: string): Promise<void> {
  if (existsSync(join(await commonDirOf(git), 'lfs', 'objects')))
    await callRemote(git, ['lfs', 'push', 'origin', commit]);
}
