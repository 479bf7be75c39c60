import type { Checkout } from '../../git/checkout.js';
import { MamError } from '../../platform/errors.js';
import { someOf } from '../../platform/quoting.js';
import { withEnvironmentOfAgent } from '../../sessions/context/operator-environment.js';
import type { Workplace } from '../../sessions/worktrees/find.js';
import { requireCheckout, whereCheckedOut, workplaceAt } from '../../sessions/worktrees/find.js';
import { runOperatorCommand } from '../../sessions/worktrees/operator-command.js';
import type { CheckResult, Loop } from '../../store/loops.js';
import type { WorkContext } from '../context.js';
import { folderOfLoop } from './record.js';

const cancelPollMs = 250;

export const purposeOfCheck = ({ id }: Loop) => `check ${id}`;

/** The builder's checkout. A worktree must still be on its branch. */
export async function placeOf(
  context: WorkContext,
  loop: Loop,
): Promise<{ checkout: Checkout; workplace?: Workplace }> {
  const { worktree, builder } = loop.setup;
  if (!worktree) return { checkout: await requireCheckout(context, context.registry.sessions.get(builder)) };
  const workplace = await workplaceAt(context, worktree, await whereCheckedOut(context, worktree.branch));
  return { checkout: workplace.checkout, workplace };
}

/** The tree of the builder's checkout. It names only a commit of each submodule, so those must hold nothing else. */
export async function treeIn(checkout: Checkout): Promise<string> {
  const [tree, changed] = await Promise.all([checkout.snapshot(), checkout.submodulesWhere('git status --porcelain')]);
  if (changed.length === 0) return tree;
  throw new MamError(
    'refused',
    `The submodule ${someOf(changed)} has uncommitted changes, which no review or merge would include.`,
    'Have them committed and pushed there.',
  );
}

/** Runs the check in the builder's folder, which holds `tree`, with the builder's variables. A cancel ends it. */
export async function runCheck(context: WorkContext, loop: Loop, command: string, tree: string): Promise<CheckResult> {
  const { builder, checkTimeout: seconds } = loop.setup;
  const { loops, sessions } = context.registry;
  const stop = new AbortController();
  const watcher = setInterval(
    () => (context.signal?.aborted || !loops.runningIds().includes(loop.id)) && stop.abort(),
    cancelPollMs,
  );
  try {
    const asBuilder = (await withEnvironmentOfAgent(context, builder)).forOperation(stop.signal);
    const cwd = folderOfLoop(context, loop);
    return {
      tree,
      ...(await runOperatorCommand(asBuilder, {
        command,
        cwd,
        seconds,
        session: sessions.get(builder),
        purpose: purposeOfCheck(loop),
      })),
    };
  } finally {
    clearInterval(watcher);
  }
}
