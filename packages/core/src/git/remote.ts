import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { MamError } from '../platform/errors.js';
import { withoutUrlLogins } from '../platform/sandbox/filtered-variables.js';
import { findId } from './commits.js';
import { type Git, GitError, rawOf } from './git.js';
import { commonDirOf } from './repository.js';

// Fetching from `origin` and pushing to it. Nothing here replaces a commit there that the caller has not seen.

const timeoutMs = 300_000;

/** git could not fetch or push. */
export class RemoteError extends MamError {
  /** The remote has answered, and has said no. */
  readonly isRefusal: boolean;

  constructor(said: string) {
    super(
      'failed',
      `git cannot use origin: ${withoutUrlLogins(said).replace(/\s+/g, ' ').slice(0, 1000)}`,
      'Check that `git push` works here without a prompt.',
    );
    this.isRefusal =
      /remote rejected|Authentication failed|Permission.*denied|could not read Username|error: 40[134]|not found/i.test(
        said,
      );
  }
}

async function callRemote(git: Git, args: string[], statuses = [0]) {
  return git.call(args, { statuses, timeoutMs, isTriedOnce: true }).catch((error) => {
    throw error instanceof GitError ? new RemoteError(error.said) : error;
  });
}

export const trackingRef = (branch: string) => `refs/remotes/origin/${branch}`;

/** The commit that a ref has on the remote, if it is there. The commit is fetched, and put on the local ref `as` if that is given. */
export async function fetchRef(git: Git, ref: string, as?: string): Promise<string | undefined> {
  const { output } = await callRemote(git, ['ls-remote', 'origin', ref]);
  const [commit] =
    output
      .split('\n')
      .map((line) => line.split('\t'))
      .find(([, name]) => name === rawOf(ref)) ?? [];
  if (!commit) return undefined;
  const isHere = async () => (await findId(git, `${commit}^{commit}`)) !== undefined;
  if (!(await isHere()))
    await callRemote(git, ['fetch', '--no-tags', '--no-write-fetch-head', '--refmap=', 'origin', ref]);
  // It was replaced between the two calls.
  if (!(await isHere())) return fetchRef(git, ref, as);
  if (as) await git.run('update-ref', as, commit);
  return commit;
}

export const fetchBranch = (git: Git, branch: string) => fetchRef(git, `refs/heads/${branch}`, trackingRef(branch));

/**
 * Sets a ref on the remote to `to`, or deletes it, if it is at `from` or is missing as expected. The remote does that in one step.
 * Gives false if it is somewhere else.
 */
export async function swapRef(
  git: Git,
  ref: string,
  from: string | undefined,
  to: string | undefined,
  { isTrial = false } = {},
): Promise<boolean> {
  const flags = [
    '--no-follow-tags',
    '--recurse-submodules=no',
    `--force-with-lease=${ref}:${from ?? ''}`,
    ...(isTrial ? ['--dry-run'] : []),
  ];
  try {
    await callRemote(git.with({ settings: { 'remote.origin.mirror': 'false' } }), [
      'push',
      ...flags,
      'origin',
      `${to ?? ''}:${ref}`,
    ]);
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
