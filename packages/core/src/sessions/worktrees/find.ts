import { existsSync, realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { contains, findId, headsOf } from '../../git/commits.js';
import { Git, readable } from '../../git/git.js';
import { includedFiles } from '../../git/included.js';
import { currentBranch, listWorktrees, repositoryAt, topOf } from '../../git/repository.js';
import type { SnapshotOptions } from '../../git/snapshot.js';
import { MamError } from '../../platform/errors.js';
import { isInside, portable } from '../../platform/paths.js';
import { isAmong } from '../../platform/patterns.js';
import { isSameFile } from '../../platform/same-file.js';
import type { Session } from '../../store/session-row.js';
import type { Settings } from '../../store/settings/table.js';
import type { WorktreeRecord } from '../../store/worktrees.js';
import { newWorktree } from '../../store/worktrees.js';
import { folderOf, liveSettings } from '../context/adapter-context.js';
import type { Context } from '../context/context.js';

export const gitIn = ({ paths, env }: Context, path = paths.workspace) => new Git(path, env);

/** The user's own checkout. The workspace may be a folder in it. */
export const mainCheckoutOf = async (context: Context) => gitIn(context, await topOf(gitIn(context)));

export const usualPathOf = ({ paths }: Context, branch: string) => join(paths.worktrees, branch);

/** The folder in which a branch is checked out, if it is. */
export async function whereCheckedOut(context: Context, branch: string): Promise<string | undefined> {
  const found = (await listWorktrees(gitIn(context))).find((worktree) => worktree.branch === branch);
  return found && realpathSync.native(found.path);
}

/** The folder of a branch's worktree, in which an agent may have checked out something else. */
export async function worktreeOf(context: Context, branch: string): Promise<string | undefined> {
  const worktrees = await listWorktrees(gitIn(context));
  const usual = usualPathOf(context, branch);
  const found = worktrees.find(({ path }) => isSameFile(path, usual)) ?? worktrees.find((it) => it.branch === branch);
  return found && realpathSync.native(found.path);
}

/** A worktree of which mam has no record is the user's. */
export function recordOf(context: Context, branch: string): WorktreeRecord {
  return context.registry.worktrees.find(branch) ?? { ...newWorktree(branch, null, 'nothing'), state: 'in-use' };
}

export const baseOf = async (context: Context, { base }: WorktreeRecord) =>
  base ?? (await currentBranch(gitIn(context))) ?? null;

/** The sessions that work in a worktree, or will at their next launch. A worker that has stopped will not. */
export function usersOf(context: Context, branch: string, path: string | undefined): string[] {
  const isThere = ({ worktree, cwd }: Settings) =>
    worktree === branch || (path !== undefined && isInside(resolve(context.paths.workspace, cwd), path));
  return context.registry.sessions
    .withoutStoppedWorkers()
    .flatMap(({ name, settings, launch }) => (isThere(settings) || isThere(launch?.settings ?? settings) ? name : []));
}

/** A session's worktree, with the branch that it is merged into. */
export interface Workplace {
  git: Git;
  branch: string;
  base: string;
  /** The ref that stands for the base, if that is not the local branch. */
  baseRef?: string;
}

export class BaseGoneError extends MamError {}

/** The commit that a base has. */
export async function requireBase(git: Git, { base, baseRef }: Pick<Workplace, 'base' | 'baseRef'>): Promise<string> {
  const tip = await findId(git, baseRef ?? `refs/heads/${base}`);
  if (tip) return tip;
  throw new BaseGoneError(
    'refused',
    `The base, the branch ${base}, is gone.`,
    `Make it again with \`git branch ${base} COMMIT\`. If it has a new name, give that to \`mam run --base\`.`,
  );
}

export async function requireWorkplace(context: Context, session: Session): Promise<Workplace> {
  const { name } = session;
  const { worktree: branch } = liveSettings(session);
  if (branch === null)
    throw new MamError(
      'refused',
      `${name} has no worktree, so it has no branch to merge.`,
      `Move it into one with \`mam set ${name} --worktree BRANCH\`.`,
    );
  const path = await worktreeOf(context, branch);
  const base = await baseOf(context, recordOf(context, branch));
  if (base === null)
    throw new MamError(
      'refused',
      `No branch was checked out when ${branch} was made, and none is now, so it has no base.`,
      `Check out a branch in ${context.paths.workspace}.`,
    );
  return workplaceAt(context, { branch, base }, path);
}

export async function workplaceAt(
  context: Context,
  { branch, base, baseRef }: Omit<Workplace, 'git'>,
  path: string | undefined,
): Promise<Workplace> {
  if (path === undefined)
    throw new MamError(
      'refused',
      `The worktree of ${branch} is gone.`,
      `If it was moved, run \`git worktree repair NEW_PATH\` in the checkout.`,
    );
  const git = gitIn(context, path);
  await requireBase(git, { base, baseRef });
  return { git, branch, base, baseRef };
}

/**
 * The commit of the base that a worktree's work began from. What differs from it is the worktree's own change.
 * `last` is the one that it had before. That still holds if the base has dropped it since.
 */
export async function forkPointOf(place: Workplace, last?: string): Promise<string> {
  const { git } = place;
  const [tip, heads] = await Promise.all([requireBase(git, place), headsOf(git)]);
  const [head] = heads;
  const shared = head && (head === tip ? tip : await git.find('merge-base', tip, ...heads));
  if (!shared) return last ?? tip;
  const isDropped = last && last !== shared && (await contains(git, head, last)) && (await contains(git, last, shared));
  return isDropped ? last : shared;
}

/** What is no work in a worktree: the copies of included files, and what the setup has made. */
export async function notWorkIn(
  context: Context,
  branch: string,
): Promise<Required<Pick<SnapshotOptions, 'made' | 'isLeftOut'>>> {
  const included = await includedFiles(await mainCheckoutOf(context));
  return {
    made: context.registry.worktrees.find(branch)?.madeBySetup ?? {},
    isLeftOut: isAmong(included.map(readable)),
  };
}

/** The settings with the worktree's present folder, which is another once it has been moved. */
export async function followWorktree(context: Context, session: Session): Promise<Settings> {
  const { name, settings } = session;
  const folder = folderOf(context, session);
  if (settings.worktree === null || existsSync(folder)) return settings;
  const found = await whereCheckedOut(context, settings.worktree);
  if (found) return { ...settings, cwd: portable(found, context.paths.workspace) };
  throw new MamError(
    'failed',
    `The worktree of ${name} is no longer at ${folder}.`,
    `If it was moved, run \`git worktree repair NEW_PATH\` in the checkout. Otherwise make it again with \`mam set ${name} --worktree ${settings.worktree}\`.`,
  );
}

/** The whole checkout that holds a session's folder. */
export async function requireCheckout(context: Context, session: Session): Promise<Git> {
  const folder = folderOf(context, session);
  const git = await repositoryAt(folder, context.env);
  const top = git && (await findId(git, 'HEAD')) && (await topOf(git));
  if (top) return gitIn(context, top);
  throw new MamError(
    'refused',
    `The folder of ${session.name}, ${folder}, is in no git repository that has a commit.`,
    'Run `git init` and `git commit` there.',
  );
}
