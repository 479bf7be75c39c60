import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { MamError } from '../base/errors.js';
import { holding, waitForLock } from '../base/lock.js';
import { folderOf } from '../context/adapter-context.js';
import type { Context } from '../context/context.js';
import type { Session } from '../registry/session-row.js';
import type { Settings } from '../settings/table.js';
import { askGit, git, listWorktrees } from '../system/git.js';
import { portable } from '../system/paths.js';

async function findOrAdd({ paths: { workspace }, env }: Context, branch: string): Promise<string> {
  const worktrees = await listWorktrees(workspace, env);
  if (worktrees.length === 0)
    throw new MamError(
      'usage',
      `--worktree needs a git repository, and ${workspace} is in none.`,
      'Use --cwd instead.',
    );
  if ((await askGit(workspace, env, 'check-ref-format', '--branch', branch)) !== branch) {
    throw new MamError('usage', `${JSON.stringify(branch)} is not a valid branch name.`, 'Choose another.');
  }
  const existing = worktrees.find((worktree) => worktree.branch === branch);
  if (existing && existing === worktrees[0]) {
    throw new MamError(
      'refused',
      `The branch ${branch} is checked out in the main checkout.`,
      'Choose another branch, or leave out --worktree.',
    );
  }
  if (existing) return realpathSync(existing.path);

  // Beside the checkout: inside it, every search and build there would see the files twice.
  const path = join(`${workspace}.worktrees`, branch);
  const isKnown = await askGit(workspace, env, 'for-each-ref', `refs/heads/${branch}`, `refs/remotes/*/${branch}`);
  const { status, stderr } = await git(workspace, env, [
    'worktree',
    'add',
    ...(isKnown ? [path, branch] : ['-b', branch, path]),
  ]);
  if (status !== 0)
    throw new MamError(
      'failed',
      `git could not add a worktree for ${branch}: ${stderr}`,
      'Correct that, then run the command again.',
    );
  return realpathSync(path);
}

/** The folder of the branch's worktree. The worktree and the branch are made if they do not exist. */
export async function ensureWorktree(context: Context, branch: string): Promise<string> {
  // git's own locks make a parallel `worktree add` fail rather than wait.
  const deadline = context.deadline();
  const lock = await waitForLock(context.paths.lock('worktrees'), deadline);
  if (!lock) throw deadline.error('Another command is still adding a worktree.', 'Run the command again.');
  return holding(lock, () => findOrAdd(context, branch));
}

/** The settings with the worktree's present folder, which is another once it has been moved. */
export async function followWorktree(context: Context, session: Session): Promise<Settings> {
  const { name, settings } = session;
  const folder = folderOf(context, session);
  if (settings.worktree === null || existsSync(folder)) return settings;
  const { paths, env } = context;
  const found = (await listWorktrees(paths.workspace, env)).find(({ branch }) => branch === settings.worktree);
  if (found) return { ...settings, cwd: portable(realpathSync(found.path), paths.workspace) };
  throw new MamError(
    'failed',
    `The worktree of ${name} is no longer at ${folder}.`,
    `If it was moved, run \`git worktree repair NEW_PATH\` in the checkout. Otherwise add one for ${settings.worktree} again.`,
  );
}
