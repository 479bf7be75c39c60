import { MamError } from '../platform/errors.js';
import { withoutUrlLogins } from '../platform/sandbox/filtered-variables.js';
import { findId, idOf } from './commits.js';
import type { Git } from './git.js';
import { GitError, rawOf } from './git.js';

// Reading from a remote.

const timeoutMs = 300_000;

/** git could not fetch or push. */
export class RemoteError extends MamError {
  /** The remote has answered, and has said no. */
  readonly isRefusal: boolean;

  constructor(said: string) {
    super(
      'failed',
      `git cannot use the remote: ${withoutUrlLogins(said).replace(/\s+/g, ' ').slice(0, 1000)}`,
      'Check that `git push` works here without a prompt.',
    );
    this.isRefusal =
      /remote rejected|Authentication failed|Permission.*denied|could not read Username|error: 40[134]|not found/i.test(
        said,
      );
  }
}

export async function callRemote(git: Git, args: string[]) {
  return git
    .with({ settings: { 'remote.origin.mirror': 'false' } })
    .call(args, { timeoutMs, isTriedOnce: true })
    .catch((error) => {
      throw error instanceof GitError ? new RemoteError(error.said) : error;
    });
}

export const trackingRef = (branch: string, remote: string) => `refs/remotes/${remote}/${branch}`;

/** The commit that a ref has on the remote, if it is there. The commit is fetched. */
export async function fetchRef(git: Git, ref: string, remote = 'origin'): Promise<string | undefined> {
  const { output } = await callRemote(git, ['ls-remote', remote, ref]);
  const [commit] =
    output
      .split('\n')
      .map((line) => line.split('\t'))
      .find(([, name]) => name === rawOf(ref)) ?? [];
  if (!commit) return undefined;
  const isHere = async () => (await findId(git, `${commit}^{commit}`)) !== undefined;
  if (!(await isHere()))
    await callRemote(git, ['fetch', '--no-tags', '--no-write-fetch-head', '--refmap=', remote, ref]);
  // It was replaced between the two calls.
  return (await isHere()) ? commit : fetchRef(git, ref, remote);
}

/** The same for a branch, whose tracking ref it moves. */
export async function fetchBranch(git: Git, branch: string, remote: string): Promise<string | undefined> {
  const commit = await fetchRef(git, `refs/heads/${branch}`, remote);
  if (commit) await git.run('update-ref', trackingRef(branch, remote), commit);
  return commit;
}

export const pushFlags = ['push', '--no-follow-tags', '--recurse-submodules=no'];

/** Throws unless this ref could be pushed. Nothing is sent. */
export async function tryPush(git: Git, ref: string): Promise<void> {
  await callRemote(git, [...pushFlags, '--dry-run', 'origin', `${await idOf(git, 'HEAD')}:${ref}`]);
}
