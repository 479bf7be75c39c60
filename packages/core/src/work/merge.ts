import type { Checkout } from '../git/checkout.js';
import type { WaitOptions } from '../platform/deadline.js';
import { MamError } from '../platform/errors.js';
import { someOf } from '../platform/quoting.js';
import { requireReach } from '../sessions/context/authority.js';
import type { Workplace } from '../sessions/worktrees/find.js';
import { checkoutOf, requireWorkplace, tipOfBase, whereCheckedOut } from '../sessions/worktrees/find.js';
import { withMerges } from '../sessions/worktrees/locks.js';
import type { WorkContext } from './context.js';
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

/** Moves the base on from `tip` to a later commit, with the files of the checkout that has it, if one does. */
export async function advanceBase(
  context: WorkContext,
  name: string,
  { branch, base }: Workplace,
  tip: string,
  commit: string,
): Promise<void> {
  const path = await whereCheckedOut(context, base);
  const { status, stderr } = path
    ? await checkoutOf(context, path).fastForward(commit)
    : await checkoutOf(context).attempt('update-ref', '-m', `merge ${branch}`, `refs/heads/${base}`, commit, tip);
  if (status !== 0)
    throw new MamError(
      'refused',
      `Nothing was merged, because git will not move ${base}${path ? ` in ${path}` : ''}: ${stderr.replace(/\nAborting$/, '')}`,
      'See to that, then try again.',
    );
  context.registry.events.add('merged', name, { branch, base, commit });
}

/** The commit that the base is to have. It is the base's own if there is nothing to merge. */
async function resultOf(
  { checkout, branch, base }: Workplace,
  tip: string,
  head: string,
  squash: boolean,
): Promise<string> {
  if (await checkout.contains(tip, head)) return tip;
  if (!squash && (await checkout.contains(head, tip))) return head;
  const { tree, conflicts } = await checkout.combine(tip, head);
  if (conflicts.length > 0)
    throw new MamError(
      'refused',
      `${branch} conflicts with ${base} in ${someOf(conflicts)}. Nothing was changed.`,
      `Have ${base} merged into ${branch} in ${checkout.path}, then run the command again.`,
    );
  if (!squash) return checkout.commit(tree, [tip, head], `Merge branch '${branch}' into ${base}`);
  if (tree === (await checkout.treeOf(tip))) return tip;
  const messages = await checkout.run(
    'log',
    '--reverse',
    '--no-merges',
    '--no-show-signature',
    '--format=%B',
    `${tip}..${head}`,
  );
  return checkout.commit(tree, [tip], messages.trim() || `Squash branch '${branch}'`);
}

function refuseIfInLoop({ registry }: WorkContext, { branch }: Workplace): void {
  const loop = registry.loops
    .unfinished()
    .find(({ setup, state }) => state === 'running' && setup.worktree?.branch === branch);
  if (loop)
    throw new MamError(
      'refused',
      `The loop ${loop.id} is at work on ${branch}.`,
      `Wait for it, or end it with \`mam loop cancel ${loop.id}\`.`,
    );
}

/**
 * Merges a session's branch into its base, and brings the worktree up to the result. Each of the two is one step of git's,
 * and after a kill between them the same command finds that only the second is left.
 */
export async function merge(
  context: WorkContext,
  name: string,
  { squash = false, timeout }: MergeOptions = {},
): Promise<MergeResult> {
  const workplace = await requireWorkplace(context, requireReach(context, name, 'merge'));
  const { checkout, branch, base } = workplace;
  return withMerges(context, timeout, async () => {
    refuseIfInLoop(context, workplace);
    const [changed, heads, tip] = await Promise.all([checkout.uncommitted(), checkout.heads(), tipOfBase(workplace)]);
    const [head = '', mergeHead] = heads;
    if (changed.length > 0 || mergeHead)
      throw new MamError(
        'refused',
        `${checkout.path} has ${mergeHead ? 'an unfinished merge' : `uncommitted work in ${someOf(changed)}`}. Nothing was changed.`,
        `Have it committed, as with \`mam send ${name} "Commit your work"\`.`,
      );
    await refuseIfSubmodulesAreAhead(checkout);
    const commit = await resultOf(workplace, tip, head, squash);
    if (commit !== tip) await advanceBase(context, name, workplace, tip, commit);

    const hasMovedOn = (await checkout.idOf('HEAD')) !== head;
    const { status, stderr } =
      squash && !hasMovedOn
        ? await checkout.attempt('reset', '--quiet', '--keep', commit)
        : await checkout.fastForward(commit);
    if (status === 0) await checkout.updateSubmodules();
    else context.warn(`The worktree stays as it is, because work has gone on there meanwhile: ${stderr}`);
    return { name, branch, base, commit, merged: commit !== tip };
  });
}

/** A worktree has its own copy of each submodule, so the base would name a commit that nobody else can fetch. */
export async function refuseIfSubmodulesAreAhead(checkout: Checkout): Promise<void> {
  const ahead = await checkout.submodulesWhere('git rev-list -1 HEAD --not --remotes --tags');
  if (ahead.length > 0)
    throw new MamError(
      'refused',
      `The submodule ${someOf(ahead)} in ${checkout.path} has commits that are on no remote.`,
      'Push them, then try again.',
    );
}
