import { commitAsUser, contains, idOf, mergeCommits, tipOf, treeOf } from '../../../git/commits.js';
import type { Git } from '../../../git/git.js';
import { moveBranch } from '../../../git/move-branch.js';
import { operationIn } from '../../../git/operations.js';
import { replaceWork } from '../../../git/replace-work.js';
import { currentBranch, gitDirOf } from '../../../git/repository.js';
import { snapshot } from '../../../git/snapshot.js';
import { submodulesAhead, submodulesWithEdits, undeclaredRepositories } from '../../../git/submodules.js';
import type { WaitOptions } from '../../../platform/deadline.js';
import { MamError } from '../../../platform/errors.js';
import { someOf } from '../../../platform/quoting.js';
import { requireReach } from '../../../sessions/context/authority.js';
import type { Workplace } from '../../../sessions/worktrees/find.js';
import { gitIn, notWorkIn, requireWorkplace } from '../../../sessions/worktrees/find.js';
import { withMoves } from '../../../sessions/worktrees/moves.js';
import type { WorkContext } from '../../context.js';
export interface MergeOptions extends WaitOptions {
  /** Makes one commit on the base, in place of the branch's own. */
  squash?: boolean;
}

export interface MergeResult {
  name: string;
  branch: string;
  base: string;
  /** The base's commit afterwards. */
  commit: string;
  /** False if the base had all of it already. */
  merged: boolean;
}

/** The commit that the base is to have. It is the base's own if there is nothing to merge. */
async function resultOf({ git, branch, base }: Workplace, tip: string, head: string, squash: boolean): Promise<string> {
  if (await contains(git, tip, head)) return tip;
  if (!squash && (await contains(git, head, tip))) return head;
  const { tree, conflicts } = await mergeCommits(git, tip, head);
  if (conflicts.length > 0)
    throw new MamError(
      'refused',
      `${branch} conflicts with ${base} in ${someOf(conflicts)}. Nothing was changed.`,
      `Have ${base} merged into ${branch} in ${git.path}, then run the command again.`,
    );
  if (!squash) return commitAsUser(git, tree, [tip, head], `Merge branch '${branch}' into ${base}`);
  if (tree === (await treeOf(git, tip))) return tip;
  const messages = await git.run(
    'log',
    '--reverse',
    '--no-merges',
    '--no-show-signature',
    '--format=%B',
    `${tip}..${head}`,
  );
  return commitAsUser(git, tree, [tip], messages.trim() || `Squash branch '${branch}'`);
}

function refuseIfInLoop({ registry }: WorkContext, { branch }: Workplace): void {
  const loop = registry.loops.inState('running').find((it) => it.branch === branch);
  if (loop)
    throw new MamError(
      'refused',
      `The loop ${loop.id} is at work on ${branch}.`,
      `Wait for it, or end it with \`mam loop cancel ${loop.id}\`.`,
    );
}

/** Refuses a worktree whose branch does not have all of its work. */
async function requireCommitted(context: WorkContext, name: string, { git, branch, base }: Workplace): Promise<void> {
  const refuse = (what: string, hint: string) =>
    new MamError('refused', `${git.path} has ${what}. Nothing was changed.`, hint);
  const commitIt = `Have it committed, as with \`mam send ${name} "Commit your work"\`.`;
  const operation = await operationIn(git, await gitDirOf(git));
  if (operation) throw refuse(`${operation} under way`, 'Have that finished.');
  if ((await currentBranch(git)) !== branch)
    throw refuse(`left the branch ${branch}`, `Have its work put on ${branch}.`);
  const { changes, strays } = await snapshot(git, { from: 'HEAD', ...(await notWorkIn(context, branch)) });
  const changed = [...[...changes, ...strays].map(({ path }) => path), ...(await submodulesWithEdits(git))];
  if (changed.length > 0) throw refuse(`uncommitted work in ${someOf(changed)}`, commitIt);
  const nested = await undeclaredRepositories(git);
  if (nested.length > 0)
    throw refuse(
      `the nested repository ${someOf(nested)}, whose files ${base} would not get`,
      'Have its `.git` deleted, and its files committed.',
    );
  const ahead = await submodulesAhead(git);
  if (ahead.length > 0)
    throw refuse(`commits that are on no remote in its submodule ${someOf(ahead)}`, 'Push them, then try again.');
}

/** Moves the base, and gives its new commit. */
async function advanceBase(context: WorkContext, repository: Git, workplace: Workplace, head: string, squash: boolean) {
  const { branch, base } = workplace;
  for (;;) {
    const tip = await tipOf(repository, base);
    const commit = await resultOf(workplace, tip, head, squash);
    if (commit === tip) return { commit, merged: false };
    const moved = await moveBranch(repository, { branch: base, from: tip, to: commit }, `mam: merge ${branch}`);
    if (moved.is === 'overtaken') continue;
    if (moved.is !== 'moved')
      throw new MamError('refused', `Nothing was merged, because ${moved.why}.`, 'See to that, then try again.');
    for (const warning of moved.warnings) context.warn(warning);
    return { commit, merged: true };
  }
}

/** Brings the worktree up to the base, unless work has gone on there meanwhile. */
async function followBase(context: WorkContext, git: Git, branch: string, head: string, commit: string): Promise<void> {
  const warnings = await replaceWork(
    git,
    { from: head, ...(await notWorkIn(context, branch)), setAside: context.paths.setAside },
    async ({ tree, changes }) => {
      if (changes.length === 0 && (await idOf(git, 'HEAD')) === head)
        return { tree: await treeOf(git, commit), head: { branch, commit } };
      context.warn('The worktree stays as it is, because work has gone on there meanwhile.');
      return { tree };
    },
  );
  for (const warning of warnings) context.warn(warning);
}

/** Merges a session's branch into its base, and brings the worktree up to the result. After a kill, the same command does what is left. */
export async function merge(
  context: WorkContext,
  name: string,
  { squash = false, timeout }: MergeOptions = {},
): Promise<MergeResult> {
  const { events, worktrees, loops } = context.registry;
  const workplace = await requireWorkplace(context, requireReach(context, name, 'merge'));
  const { git, branch, base } = workplace;
  return withMoves(context, gitIn(context), timeout, async (repository) => {
    refuseIfInLoop(context, workplace);
    await requireCommitted(context, name, workplace);
    const head = await idOf(git, 'HEAD');
    const { commit, merged } = await advanceBase(context, repository, workplace, head, squash);
    if (merged) events.add('merged', name, { branch, base, commit });
    if (commit !== head) await followBase(context, repository.at(git.path), branch, head, commit);
    const record = worktrees.find(branch);
    if (record?.unlanded && loops.find(record.unlanded.loop)?.state === 'passed')
      worktrees.save({ ...record, unlanded: null });
    return { name, branch, base, commit, merged };
  });
}
