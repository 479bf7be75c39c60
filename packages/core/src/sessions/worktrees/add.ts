import { existsSync, realpathSync } from 'node:fs';
import type { Git } from '../../git/git.js';
import { readable } from '../../git/git.js';
import { refsUnder } from '../../git/refs.js';
import { currentBranch, repositoryAt } from '../../git/repository.js';
import { madeBy } from '../../git/snapshot.js';
import type { WaitOptions } from '../../platform/deadline.js';
import { defaultTimeouts } from '../../platform/deadline.js';
import { MamError } from '../../platform/errors.js';
import { isInside, portable } from '../../platform/paths.js';
import type { Session } from '../../store/session-row.js';
import type { WorktreeRecord } from '../../store/worktrees.js';
import { newWorktree } from '../../store/worktrees.js';
import type { Confinement } from '../context/confinement.js';
import type { Context } from '../context/context.js';
import { gitIn, recordOf, usersOf, usualPathOf, whereCheckedOut, worktreeOf } from './find.js';
import { withBranch, withWorktreeList } from './locks.js';
import { furnish, runCheckoutHook, runSetup } from './prepare.js';
import { dropIfHalfMade, removeIfSpare } from './remove.js';
export interface WorktreeRequest extends WaitOptions {
  branch: string;
  /** The session that it is for, whose `setup` runs there. */
  session: Pick<Session, 'name' | 'settings'>;
  /** Where a new branch starts, and its base. The default is the workspace's commit and branch. */
  origin?: { commit: string; base: string | null };
  /** For the setup and the `post-checkout` hook. */
  confinement?: Confinement;
  /** Runs before the setup. `isNew` is false for a worktree that is somebody's already. */
  fill?(git: Git, isNew: boolean): Promise<void>;
}

async function checkBranch(context: Context, branch: string): Promise<void> {
  const { workspace } = context.paths;
  const git = await repositoryAt(workspace, context.env);
  if (!git)
    throw new MamError(
      'usage',
      `--worktree needs a git repository, and ${workspace} is in none.`,
      'Use --cwd instead.',
    );
  const { output } = await git.call(['check-ref-format', '--branch', branch], { statuses: [0, 128] });
  if (readable(output) !== `${branch}\n`)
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
async function findOrAdd(
  context: Context,
  { branch, origin, confinement }: WorktreeRequest,
): Promise<[WorktreeRecord, string]> {
  const { worktrees } = context.registry;
  const git = gitIn(context);
  await dropIfHalfMade(context, branch);
  const base = origin?.base ?? (await currentBranch(git)) ?? null;
  const existing = await worktreeOf(context, branch);
  if (existing) {
    const record = recordOf(context, branch);
    return [
      worktrees.save({
        ...record,
        base: record.base ?? base,
        keptFor: null,
        state: record.state === 'preparing' ? 'preparing' : 'in-use',
      }),
      existing,
    ];
  }
  const known = await refsUnder(git, `refs/heads/${branch}`, `refs/remotes/*/${branch}`);
  const hadBranch = known.includes(`refs/heads/${branch}`);
  const earlier = hadBranch ? worktrees.find(branch) : undefined;
  const made = hadBranch && earlier?.made !== 'both' ? 'the worktree' : 'both';
  const record = worktrees.save(newWorktree(branch, earlier?.base ?? base, made));
  const path = usualPathOf(context, branch);
  // git still lists a worktree whose folder someone has deleted, and would refuse to add it again.
  if (hadBranch && !existsSync(path)) await git.call(['worktree', 'remove', path], { statuses: [0, 128] });
  context.progress(`Adding a worktree for ${branch}`);
  const target = known.length > 0 ? [path, branch] : ['-b', branch, path, ...(origin ? [origin.commit] : [])];
  // Projects rely on their `post-checkout` hook to prepare a new worktree.
  const withHooks = confinement ? git : git.with({ settings: { 'core.hooksPath': undefined } });
  await withHooks.call(['worktree', 'add', '--quiet', ...target], { isTriedOnce: true }).catch(async (error) => {
    await removeIfSpare(context, branch);
    throw error;
  });
  return [record, realpathSync.native(path)];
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
  const { branch, session, confinement, timeout: seconds = defaultTimeouts.command } = request;
  const { worktrees } = context.registry;
  await checkBranch(context, branch);
  return withBranch(context, branch, seconds, async () => {
    const wasThere = Boolean(await worktreeOf(context, branch));
    let [record, path] = await withWorktreeList(context, () => findOrAdd(context, request));
    const isUnused = () => usersOf(context, branch, path).length === 0;
    const isNew = record.state === 'preparing' && (!wasThere || isUnused());

    try {
      await request.fill?.(gitIn(context, path), !wasThere);
      if (isNew) await furnish(context, path, seconds);
      const where = { cwd: path, session, seconds, branch, confinement };
      if (isNew && confinement) await runCheckoutHook(context, where);
      const { setup: command } = session.settings;
      if (command !== null && record.made !== 'nothing' && !record.setups.includes(command)) {
        const made = await madeBy(gitIn(context, path), () => runSetup(context, { ...where, command }));
        record = worktrees.save({
          ...record,
          setups: [...record.setups, command],
          madeBySetup: { ...record.madeBySetup, ...made },
        });
      }
      const result = await work(portable(path, context.paths.workspace));

      worktrees.save({ ...record, state: 'in-use' });
      return result;
    } catch (error) {
      if (!isNew) throw error;
      const { stays } = await removeIfSpare(context, branch, { discard: !wasThere });
      if (stays && isUnused()) context.warn(`The worktree ${path} stays: ${stays}.`);
      throw error;
    }
  });
}
