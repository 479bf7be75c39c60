import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { MamError } from '../base/errors.js';
import { holding, waitForLock } from '../base/lock.js';
import { folderOf } from '../context/adapter-context.js';
import type { Context } from '../context/context.js';
import type { Session } from '../registry/session-row.js';
import type { Settings } from '../settings/table.js';
import { askGit, git, listWorktrees } from '../system/git.js';
import { isInside, portable } from '../system/paths.js';

export interface Worktree {
  path: string;
  branch: string;
  made: 'nothing' | 'the worktree' | 'both';
}

async function findOrAdd({ paths: { workspace }, env }: Context, branch: string, from: string): Promise<Worktree> {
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
  if (existing && isInside(workspace, realpathSync.native(existing.path))) {
    throw new MamError(
      'refused',
      `The branch ${branch} is checked out in the main checkout.`,
      'Choose another branch, or leave out --worktree.',
    );
  }
  if (existing) return { path: realpathSync.native(existing.path), branch, made: 'nothing' };

  // Beside the checkout: inside it, every search and build there would see the files twice.
  const path = join(`${workspace}.worktrees`, branch);
  const isKnown = await askGit(workspace, env, 'for-each-ref', `refs/heads/${branch}`, `refs/remotes/*/${branch}`);
  const { status, stderr } = await git(workspace, env, [
    'worktree',
    'add',
    ...(isKnown ? [path, branch] : ['-b', branch, path, ...(from ? [from] : [])]),
  ]);
  if (status !== 0)
    throw new MamError(
      'failed',
      `git could not add a worktree for ${branch}: ${stderr}`,
      'Correct that, then run the command again.',
    );
  const hadBranch = isKnown?.includes(`refs/heads/${branch}`);
  return { path: realpathSync.native(path), branch, made: hadBranch ? 'the worktree' : 'both' };
}

/** The branch's worktree. The worktree and the branch are made if they do not exist, by default from the workspace's commit. */
export async function ensureWorktree(context: Context, branch: string, from = ''): Promise<Worktree> {
  // git's own locks make a parallel `worktree add` fail rather than wait.
  const deadline = context.deadline();
  const lock = await waitForLock(context.paths.lock('worktrees'), deadline);
  if (!lock) throw deadline.error('Another command is still adding a worktree.', 'Run the command again.');
  return holding(lock, () => findOrAdd(context, branch, from));
}

/** Takes back what a failed create has made. git itself refuses if the worktree or the branch holds any work. */
export async function undoWorktree(context: Context, { path, branch, made }: Worktree): Promise<void> {
  const { paths, env, registry } = context;
  if (made === 'nothing' || registry.sessions.all().some(({ settings }) => settings.worktree === branch)) return;
  const steps = [['worktree', 'remove', path], ...(made === 'both' ? [['branch', '--delete', branch]] : [])];
  for (const args of steps) {
    const { status, stderr } = await git(paths.workspace, env, args);
    if (status !== 0) return context.warn(`The branch ${branch} stays, and perhaps its worktree ${path}: ${stderr}`);
  }
}

/** The settings with the worktree's present folder, which is another once it has been moved. */
export async function followWorktree(context: Context, session: Session): Promise<Settings> {
  const { name, settings } = session;
  const folder = folderOf(context, session);
  if (settings.worktree === null || existsSync(folder)) return settings;
  const { paths, env } = context;
  const found = (await listWorktrees(paths.workspace, env)).find(({ branch }) => branch === settings.worktree);
  if (found) return { ...settings, cwd: portable(realpathSync.native(found.path), paths.workspace) };
  throw new MamError(
    'failed',
    `The worktree of ${name} is no longer at ${folder}.`,
    `If it was moved, run \`git worktree repair NEW_PATH\` in the checkout. Otherwise add one for ${settings.worktree} again.`,
  );
}
