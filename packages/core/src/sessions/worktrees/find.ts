import { existsSync, realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { branchOf } from '../../git/branch.js';
import { Checkout } from '../../git/checkout.js';
import { askGit, listWorktrees } from '../../git/git.js';
import { MamError } from '../../platform/errors.js';
import { isInside, portable } from '../../platform/paths.js';
import type { Session } from '../../store/session-row.js';
import type { Settings } from '../../store/settings/table.js';
import type { WorktreeRecord } from '../../store/worktrees.js';
import { folderOf, liveSettings } from '../context/adapter-context.js';
import type { Context } from '../context/context.js';
export const checkoutOf = ({ paths, env }: Context, path = paths.workspace) => new Checkout(path, env);

/** Beside the checkout: inside it, every search and build there would see the files twice. */
export const usualPathOf = ({ paths }: Context, branch: string) => join(`${paths.workspace}.worktrees`, branch);

/** The folder in which a branch is checked out, if it is. */
export async function whereCheckedOut({ paths, env }: Context, branch: string): Promise<string | undefined> {
  const found = (await listWorktrees(paths.workspace, env)).find((worktree) => worktree.branch === branch);
  return found && realpathSync.native(found.path);
}

/** An earlier release kept no record. Its worktrees lie in the usual place, and began at the workspace's branch. */
export function recordOf(context: Context, branch: string, path: string | undefined): WorktreeRecord {
  const made = path === usualPathOf(context, branch) ? 'the worktree' : 'nothing';
  return context.registry.worktrees.find(branch) ?? { branch, base: null, made, state: 'in-use', setups: [] };
}

export const baseOf = ({ paths }: Context, { base }: WorktreeRecord) => base ?? branchOf(paths.workspace);

/** The sessions that work in a worktree, or will at their next launch. */
export function usersOf(context: Context, branch: string, path: string | undefined): string[] {
  const isThere = ({ worktree, cwd }: Settings) =>
    worktree === branch || (path !== undefined && isInside(resolve(context.paths.workspace, cwd), path));
  return context.registry.sessions
    .all()
    .flatMap(({ name, settings, launch }) => (isThere(settings) || isThere(launch?.settings ?? settings) ? name : []));
}

/** A session's worktree, with the branch that it is merged into. */
export interface Workplace {
  checkout: Checkout;
  branch: string;
  base: string;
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
  const path = await whereCheckedOut(context, branch);
  const base = baseOf(context, recordOf(context, branch, path));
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
  { branch, base }: Omit<Workplace, 'checkout'>,
  path: string | undefined,
): Promise<Workplace> {
  if (path === undefined)
    throw new MamError(
      'refused',
      `The branch ${branch} is checked out in no worktree.`,
      'Finish any rebase in its worktree, or switch that back to the branch.',
    );
  const checkout = checkoutOf(context, path);
  if (await checkout.find(`refs/heads/${base}`)) return { checkout, branch, base };
  throw new MamError(
    'refused',
    `The base of ${branch}, the branch ${base}, is gone.`,
    `Make it again with \`git branch ${base} COMMIT\`.`,
  );
}

export const tipOfBase = ({ checkout, base }: Workplace) => checkout.idOf(`refs/heads/${base}`);

/** The last commit of the base that the worktree has. What differs from it is the worktree's own change. */
export async function forkPointOf({ checkout, base }: Workplace): Promise<string> {
  return checkout.run('merge-base', `refs/heads/${base}`, ...(await checkout.heads()));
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
export async function requireCheckout(context: Context, session: Session): Promise<Checkout> {
  const folder = folderOf(context, session);
  const found = existsSync(folder)
    ? await askGit(folder, context.env, 'rev-parse', '--show-toplevel', 'HEAD')
    : undefined;
  if (found) return checkoutOf(context, found.slice(0, found.lastIndexOf('\n')));
  throw new MamError(
    'refused',
    `The folder of ${session.name}, ${folder}, is in no git repository that has a commit.`,
    'Run `git init` and `git commit` there.',
  );
}
