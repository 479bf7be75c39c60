import type { Checkout } from '../../git/checkout.js';
import { MamError } from '../../platform/errors.js';
import type { Workplace } from '../../sessions/worktrees/find.js';
import { forkPointOf, tipOfBase } from '../../sessions/worktrees/find.js';
import { withMerges } from '../../sessions/worktrees/locks.js';
import type { Loop, Round } from '../../store/loops.js';
import type { WorkContext } from '../context.js';
import { advanceBase, refuseIfSubmodulesAreAhead } from '../merge.js';
import { placeOf, runCheck, treeIn } from './check.js';
import { endLoop } from './outcomes.js';
import { commitMessage } from './prompts.js';
import { lastRound, save, sendBack, withRound } from './record.js';

// The last step of a loop with `--merge`. Each commit is on record before any branch has it, so after a kill the step
// starts again from the top and finds how far it had come.

type Landing = NonNullable<Round['landing']>;

/** The base has the change, so this holds even if the loop was cancelled a moment ago. */
function finish(context: WorkContext, loop: Loop, outcome: 'merged' | 'passed', reason: string): Loop {
  return context.registry.transaction(() =>
    endLoop(
      context,
      context.registry.loops.update(loop.id, { rounds: withRound(loop, { outcome }) }),
      'passed',
      reason,
    ),
  );
}

/** Brings the worktree to the landing commit, and says whether it now holds exactly that. No file of the builder's is lost. */
async function follow(checkout: Checkout, { sealed, commit }: Landing): Promise<boolean> {
  if ((await checkout.idOf('HEAD')) === (await checkout.idOf(`${sealed}^`)))
    await checkout.run('reset', '--quiet', '--mixed', sealed);
  if ((await checkout.idOf('HEAD')) !== commit && (await checkout.fastForward(commit)).status === 0)
    await checkout.updateSubmodules();
  return (await checkout.idOf('HEAD')) === commit && (await treeIn(checkout)) === (await checkout.treeOf(commit));
}

/** Makes a commit of the reviewed tree. */
async function seal(context: WorkContext, loop: Loop, workplace: Workplace): Promise<Loop> {
  const { checkout, base } = workplace;
  const round = lastRound(loop);
  const [heads, from, tree] = await Promise.all([checkout.heads(), forkPointOf(workplace), treeIn(checkout)]);
  // From another commit of the base, the same tree would be another change than the reviewers saw.
  if (tree !== round.tree || from !== round.from) return sendBack(context, loop, 'void');
  if (tree === (await checkout.treeOf(from)))
    return finish(context, loop, 'passed', `it changes nothing in ${base}, so nothing was merged`);
  await refuseIfSubmodulesAreAhead(checkout);
  const commit = await checkout.commit(tree, heads, commitMessage(loop, round));
  return save(context, loop, { rounds: withRound(loop, { landing: { sealed: commit, commit, onto: from } }) });
}

/** Merges a base that has moved into the landing commit. A conflict is left in the worktree, for the builder. */
async function combine(
  context: WorkContext,
  loop: Loop,
  { checkout, base }: Workplace,
  landing: Landing,
  tip: string,
): Promise<Loop> {
  const { tree, conflicts } = await checkout.combine(tip, landing.commit);
  if (conflicts.length > 0)
    return save(context, loop, { rounds: withRound(loop, { conflicts, landing: { ...landing, onto: tip } }) });
  const commit = await checkout.commit(tree, [tip, landing.commit], `Merge: ${commitMessage(loop, lastRound(loop))}`);
  return save(
    context,
    loop,
    { rounds: withRound(loop, { landing: { ...landing, commit, onto: tip } }) },
    `${base} has moved, and is merged in`,
  );
}

async function handBackConflict(
  context: WorkContext,
  loop: Loop,
  { checkout }: Workplace,
  { onto }: Landing,
): Promise<Loop> {
  const isBegun = async () => (await checkout.heads()).includes(onto);
  const begun =
    (await isBegun()) ||
    (await checkout.attempt('merge', '--no-commit', '--no-ff', '--no-autostash', '--no-overwrite-ignore', onto));
  if (begun === true || (await isBegun())) return sendBack(context, loop, 'conflict');
  throw new MamError('refused', `git could not begin the merge in ${checkout.path}: ${begun.stderr}`, 'See to that.');
}

async function takeStep(context: WorkContext, loop: Loop, workplace: Workplace): Promise<Loop> {
  const { checkout, base } = workplace;
  const { landing, conflicts, check, mergeCheck } = lastRound(loop);
  if (!landing) return seal(context, loop, workplace);
  if (conflicts) return handBackConflict(context, loop, workplace, landing);
  const { commit, onto } = landing;
  const merged = () => finish(context, loop, 'merged', `merged into ${base} as ${commit.slice(0, 12)}`);
  const tip = await tipOfBase(workplace);
  if (await checkout.contains(tip, commit)) return merged();
  // If commits have been taken off the base, this merge would bring them back unseen.
  if (!(await follow(checkout, landing)) || !(await checkout.contains(tip, onto)))
    return sendBack(context, loop, 'void');
  if (!(await checkout.contains(commit, tip))) return combine(context, loop, workplace, landing, tip);

  const tree = await checkout.treeOf(commit);
  if (loop.setup.check !== null && ![check, mergeCheck].some((result) => result?.passed && result.tree === tree)) {
    const result = await runCheck(
      context,
      save(context, loop, {}, 'the check runs on the combined tree'),
      loop.setup.check,
      tree,
    );
    if (!result.passed) return sendBack(context, loop, 'merge-check-failed', { mergeCheck: result });
    return save(context, loop, { rounds: withRound(loop, { mergeCheck: result }) });
  }
  save(context, loop, {}, `it is merged into ${base}`);
  try {
    await advanceBase(context, loop.setup.builder, workplace, tip, commit);
  } catch (error) {
    // Someone has committed to the base this very moment.
    if ((await tipOfBase(workplace)) !== tip) return loop;
    throw error;
  }
  return merged();
}

export async function land(context: WorkContext, first: Loop): Promise<Loop> {
  return withMerges(context, Number.POSITIVE_INFINITY, async () => {
    const workplace = (await placeOf(context, first)).workplace as Workplace;
    let loop = first;
    while (loop.state === 'running' && loop.step === 'merge') loop = await takeStep(context, loop, workplace);
    return loop;
  });
}
