import { existsSync, realpathSync } from 'node:fs';
import { branchOf } from '../../git/branch.js';
import type { Checkout } from '../../git/checkout.js';
import { askGit, git, listWorktrees } from '../../git/git.js';
import type { WaitOptions } from '../../platform/deadline.js';
import { defaultTimeouts } from '../../platform/deadline.js';
import { MamError } from '../../platform/errors.js';
import { isInside, portable } from '../../platform/paths.js';
import type { Session } from '../../store/session-row.js';
import type { WorktreeRecord } from '../../store/worktrees.js';
import type { Context } from '../context/context.js';
import { checkoutOf, recordOf, usersOf, usualPathOf, whereCheckedOut } from './find.js';
import { withBranch, withWorktreeList } from './locks.js';
import { furnish, runSetup } from './prepare.js';
import { dropIfHalfMade, removeIfSpare } from './remove.js';
export interface WorktreeRequest extends WaitOptions {
  branch: string;
  /** The session that it is for, whose `setup` runs there. */
  session: Pick<Session, 'name' | 'settings'>;
  /** Where a new branch starts, and its base. The default is the workspace's commit and branch. */
  origin?: { commit: string; base: string | null };
  /** Runs before the set-up. `isNew` is false for a worktree that is somebody's already. */
  fill?(checkout: Checkout, isNew: boolean): Promise<void>;
}

async function checkBranch(context: Context, branch: string): Promise<void> {
  const {
    paths: { workspace },
    env,
  } = context;
  if ((await listWorktrees(workspace, env)).length === 0)
    throw new MamError(
      'usage',
      `--worktree needs a git repository, and ${workspace} is in none.`,
      'Use --cwd instead.',
    );
  if ((await askGit(workspace, env, 'check-ref-format', '--branch', branch)) !== branch)
    throw new MamError('usage', `${JSON.stringify(branch)} is not a valid branch name.`, 'Choose another.');
  const path = await whereCheckedOut(context, branch);
  if (path && isInside(workspace, path))
    throw new MamError(
      'refused',
      `The branch ${branch} is checked out in the main checkout.`,
      'Choose another branch, or leave out --worktree.',
    );
}

/** The intent is on record before git is asked, so that whoever comes after a kill knows what is mam's to finish or undo. */
async function findOrAdd(context: Context, { branch, origin }: WorktreeRequest): Promise<[WorktreeRecord, string]> {
  const {
    paths: { workspace },
    env,
    registry: { worktrees },
  } = context;
  await dropIfHalfMade(context, branch);
  const base = origin?.base ?? branchOf(workspace);
  const existing = await whereCheckedOut(context, branch);
  if (existing) {
    const record = recordOf(context, branch, existing);
    return [
      worktrees.save({
        ...record,
        base: record.base ?? base,
        state: record.state === 'preparing' ? 'preparing' : 'in-use',
      }),
      existing,
    ];
  }
  const known = await askGit(
    workspace,
    env,
    'for-each-ref',
    '--format=%(refname)',
    `refs/heads/${branch}`,
    `refs/remotes/*/${branch}`,
  );
  const hadBranch = known?.split('\n').includes(`refs/heads/${branch}`);
  const earlier = hadBranch ? worktrees.find(branch) : undefined;
  const made = hadBranch && earlier?.made !== 'both' ? 'the worktree' : 'both';
  const record = worktrees.save({ branch, base: earlier?.base ?? base, made, state: 'preparing', setups: [] });
  const path = usualPathOf(context, branch);
  // git still lists a worktree whose folder someone has deleted, and would refuse to add it again.
  if (hadBranch && !existsSync(path)) await git(workspace, env, ['worktree', 'remove', path]);
  context.progress(`Adding a worktree for ${branch}`);
  const { status, stderr } = await git(workspace, env, [
    'worktree',
    'add',
    ...(known ? [path, branch] : ['-b', branch, path, ...(origin ? [origin.commit] : [])]),
  ]);
  if (status === 0) return [record, realpathSync.native(path)];
  await removeIfSpare(context, branch);
  throw new MamError(
    'failed',
    `git could not add a worktree for ${branch}: ${stderr}`,
    'Correct that, then run the command again.',
  );
}

/**
 * Runs `work` with the folder of a branch's worktree, which is made and set up if need be. `work` gives it to a session.
 * If anything fails before that, what this call has made is taken back.
 */
export async function withWorktree<T>(
  context: Context,
  request: WorktreeRequest,
  work: (cwd: string) => Promise<T>,
): Promise<T> {
  const { branch, session, timeout: seconds = defaultTimeouts.command } = request;
  const { worktrees } = context.registry;
  await checkBranch(context, branch);
  return withBranch(context, branch, seconds, async () => {
    const wasThere = Boolean(await whereCheckedOut(context, branch));
    let [record, path] = await withWorktreeList(context, () => findOrAdd(context, request));
    const isUnused = () => usersOf(context, branch, path).length === 0;
    const isNew = record.state === 'preparing' && (!wasThere || isUnused());

    try {
      await request.fill?.(checkoutOf(context, path), !wasThere);
      if (isNew) await furnish(context, path, seconds);
      const { setup: command } = session.settings;
      if (command !== null && record.made !== 'nothing' && !record.setups.includes(command)) {
        await runSetup(context, { command, cwd: path, session, seconds, branch });
        record = worktrees.save({ ...record, setups: [...record.setups, command] });
      }
      const result = await work(portable(path, context.paths.workspace));

      worktrees.save({ ...record, state: 'in-use' });
      return result;
    } catch (error) {
      if (!isNew) throw error;
      const { stays } = await removeIfSpare(context, branch, { holdsOnlyOurFiles: !wasThere });
      if (stays && isUnused()) context.warn(`The worktree ${path} stays: ${stays}.`);
      throw error;
    }
  });
}
