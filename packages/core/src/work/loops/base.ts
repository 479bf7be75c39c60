import type { Combination } from '../../git/commits.js';
import type { Workplace } from '../../sessions/worktrees/find.js';
import type { CheckResult, Loop, Round, Setback } from '../../store/loop-row.js';
import type { WorkContext } from '../context.js';
import { pollMsAfter } from '../forge/pace.js';
import { runCheck } from './check.js';
import { rewriteFolder } from './folder.js';
import { save, sendBack, wait, whileRunning } from './record.js';

// What a loop does about its base: telling whose fault a failed check is, and following a base that has moved.

const lookAgainMs = 2000;

/** Rounds that are repeated for a base that has moved do not count, up to this many. */
const maxFreeRounds = 10;

async function checkBase(context: WorkContext, loop: Loop, place: Workplace, commit: string): Promise<Loop> {
  if (loop.known.bases?.[commit]) return loop;
  const what = `${place.base} at ${commit.slice(0, 12)}`;
  const checked = await runCheck(context, save(context, loop, {}, `the check runs on ${what}, to compare`), place, {
    what,
    commit,
  });
  const bases = { ...loop.known.bases, ...(checked && { [commit]: { ...checked.result, output: '' } }) };
  return save(context, loop, { known: { ...loop.known, bases } });
}

/** After a failed check, finds out whether the base fails it too, and if so whether it did when the loop began. */
export async function compareWithBase(
  context: WorkContext,
  loop: Loop,
  place: Workplace,
  commit: string,
  failure: CheckResult,
): Promise<Loop> {
  if (failure.stage === 'pre-commit' || failure.stage === 'commit-msg') return loop;
  const compared = await checkBase(context, loop, place, commit);
  return isRed(compared, commit) ? checkBase(context, compared, place, loop.known.origin ?? commit) : compared;
}

export const isRed = ({ known }: Loop, commit: string) => known.bases?.[commit]?.passed === false;

export const hasTurnedRed = (loop: Loop, commit: string) =>
  isRed(loop, commit) && !isRed(loop, loop.known.origin ?? commit);

export const waitForMending = (context: WorkContext, loop: Loop, { base }: Workplace, commit: string) =>
  wait(
    context,
    loop,
    'base',
    `the check now fails on ${base} itself, at ${commit.slice(0, 12)}, and the loop waits until that is mended`,
    loop.setup.pr ? pollMsAfter(context.clock.now() - (loop.waitingSince ?? context.clock.now())) : lookAgainMs,
  );

/** Puts the base's new commit under the builder's work, and ends the round. That is not the builder's fault, so it costs none. */
export async function rebaseAndSendBack(
  context: WorkContext,
  loop: Loop,
  place: Workplace,
  { tree, conflicts, tip }: Combination & { tip: string },
  outcome: Setback,
  changes: Partial<Round> = {},
  alsoSave: (loop: Loop) => Loop = (same) => same,
): Promise<Loop> {
  await rewriteFolder(context, loop, place, tree, tip);
  const freed = loop.rounds.filter(({ isFree }) => isFree).length;
  const isFree = freed < maxFreeRounds;
  return whileRunning(context, loop, () =>
    sendBack(
      context,
      save(context, alsoSave(loop), {
        known: { ...loop.known, from: tip },
        maxRounds: loop.maxRounds + Number(isFree),
      }),
      outcome,
      {
        ...changes,
        ...(conflicts.length > 0 && { conflicts }),
        isFree,
      },
    ),
  );
}
