import type { Combination } from '../../../git/commits.js';
import { applyChange } from '../../../git/commits.js';
import { gitIn, requireBase } from '../../../sessions/worktrees/find.js';
import type { Loop, Round, Setback } from '../../../store/loop-row.js';
import { lastRound } from '../../../store/loop-row.js';
import type { LoopChanges } from '../../../store/loops.js';
import type { WorkContext } from '../../context.js';
import { fetchBase } from '../../forge/connect.js';
import { save, sendBack, whileCurrent } from '../engine/record.js';
import { placeOf, rewriteFolder } from './folder.js';

// Following a base that has moved.

/** The base's commit, for a pull request as the forge has it now. */
export async function latestOfBase(context: WorkContext, loop: Loop): Promise<string> {
  return loop.policy.pr ? fetchBase(context, loop) : requireBase(gitIn(context), { base: loop.policy.base as string });
}

export type OnBase = Combination & { tip: string };

/** What the latest round's change gives on a commit of the base, or on a tree. */
export async function combine(context: WorkContext, loop: Loop, tip: string): Promise<OnBase> {
  const { from = '', tree = '' } = lastRound(loop);
  return { ...(await applyChange(gitIn(context), { from, to: tree }, tip)), tip };
}

const maxMet = 10;

/** What has changed these files on the base since the work began. */
async function commitsTouching(context: WorkContext, loop: Loop, tip: string, paths: string[]): Promise<string[]> {
  const range = [tip, `^${lastRound(loop).from}`, '--', ...paths.slice(0, 100).map((path) => `:(top,literal)${path}`)];
  const log = await gitIn(context).run('log', `-${maxMet}`, '--no-show-signature', '--format=%h %s', ...range);
  return log.split('\n').filter(Boolean);
}

/** Puts the base's new commit under the builder's work, and ends the round. That is not the builder's fault, so it costs none. */
export async function moveOnto(
  context: WorkContext,
  loop: Loop,
  { tree, conflicts, tip }: OnBase,
  setback: Setback,
  { isBaseRed, ...changes }: LoopChanges & Pick<Round, 'isBaseRed'> = {},
): Promise<Loop> {
  const met =
    conflicts.length > 0 ? { commits: await commitsTouching(context, loop, tip, conflicts), tree } : undefined;
  await rewriteFolder(context, loop, await placeOf(context, loop), tree, tip);
  return whileCurrent(context, loop, () => {
    const moved = save(context, loop, { ...changes, work: { ...loop.work, from: tip, tree } });
    return conflicts.length > 0
      ? sendBack(context, moved, 'conflict', { conflicts, met, isFree: true })
      : sendBack(context, moved, setback, { isBaseRed, isFree: true });
  });
}
