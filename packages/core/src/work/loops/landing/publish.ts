import { treeOf } from '../../../git/commits.js';
import type { Git } from '../../../git/git.js';
import type { MoveResult } from '../../../git/move-branch.js';
import { moveBranch } from '../../../git/move-branch.js';
import { pushLargeFiles, swapRef } from '../../../git/push.js';
import { MamError } from '../../../platform/errors.js';
import { gitIn } from '../../../sessions/worktrees/find.js';
import { withMoves } from '../../../sessions/worktrees/moves.js';
import type { PullRequest } from '../../../store/forge-row.js';
import type { Loop, Publication } from '../../../store/loop-row.js';
import { lastRound } from '../../../store/loop-row.js';
import type { WorkContext } from '../../context.js';
import type { Forge, MergeAnswer } from '../../forge/forge.js';
import { masked } from '../../secrets.js';
import type { LoopRecord } from '../engine/evidence.js';
import { answerTo, judgesOf, mayLand, proofOf, questions } from '../engine/evidence.js';
import { readRecord, whileCurrent } from '../engine/record.js';
import { draftMessage, proofText } from '../gates/message.js';

// The only way from a loop to a base or a forge. Nothing leaves here without the evidence for its tree.

/** The message of the commit that has `tree`, as the hooks have left it, with the reviewers whose verdicts hold. */
export function messageFor(context: WorkContext, record: LoopRecord, tree: string): Promise<string> {
  const { loop } = record;
  const message = answerTo(record, questions.check(loop, tree))?.detail.message?.final ?? draftMessage(loop);
  const judges = judgesOf(record).map(
    ({ session, worker, agent }) => `Reviewed-by: ${worker ?? session} (${agent ?? 'outside chat'})`,
  );
  const trailers = judges.length > 0 ? [...judges, `Reviewed-tree: ${lastRound(loop).tree}`] : [];
  const proof = proofText(proofOf(record));
  return masked(context, [message, ...(proof ? [`Proof: ${proof}`] : []), ...trailers].join('\n'), loop);
}

/**
 * Asks `mayLand`, and notes the intent in the same transaction. An instruction that was accepted earlier is thereby
 * obeyed, and a later one learns that it is too late. After a kill, the note says what to look for.
 */
function permit(context: WorkContext, loop: Loop, tree: string, publishing: Publication): void {
  const { loops } = context.registry;
  whileCurrent(context, loop, () => {
    if (!mayLand(readRecord(context, loops.get(loop.id)), tree, publishing.kind))
      throw new MamError(
        'refused',
        `The tree ${tree} lacks the evidence that it needs to land.`,
        `Run \`mam loop continue ${loop.id}\`.`,
      );
    loops.update(loop.id, { publishing });
  });
}

export async function moveBase(context: WorkContext, loop: Loop, from: string, commit: string): Promise<MoveResult> {
  const tree = await treeOf(gitIn(context), commit);
  return withMoves(context, gitIn(context), Number.POSITIVE_INFINITY, (git) => {
    permit(context, loop, tree, { kind: 'merge', commit });
    return moveBranch(git, { branch: loop.policy.base as string, from, to: commit }, `mam: loop ${loop.id}`);
  });
}

export async function pushBranch(
  context: WorkContext,
  loop: Loop,
  git: Git,
  ref: string,
  from: string | undefined,
  commit: string,
): Promise<void> {
  permit(context, loop, await treeOf(git, commit), { kind: 'push', commit });
  await pushLargeFiles(git, commit);
  await swapRef(git, ref, from, commit);
}

/** `tree` is what the merge will give. */
export async function mergePull(
  context: WorkContext,
  record: LoopRecord,
  forge: Forge,
  tree: string,
): Promise<MergeAnswer> {
  const { number, head } = record.loop.pullRequest as PullRequest;
  const [title = '', ...body] = (await messageFor(context, record, tree)).split('\n');
  permit(context, record.loop, tree, { kind: 'merge', commit: head });
  return forge.merge(number as number, { head, title: `${title} (#${number})`, body: body.join('\n').trim() });
}

/** The forge keeps the commits of a pull request, so a branch that stays does no harm. */
export const deleteMergedBranch = (git: Git, branch: string, head: string) =>
  swapRef(git, `refs/heads/${branch}`, head, undefined).catch(() => undefined);
