import { isDeepStrictEqual } from 'node:util';
import { commitAsMam, treeOf } from '../../../git/commits.js';
import { gitIn } from '../../../sessions/worktrees/find.js';
import type { Loop, Policy } from '../../../store/loop-row.js';
import { lastRound, mergesLocally, workerNamed } from '../../../store/loop-row.js';
import type { WorkContext } from '../../context.js';
import type { LoopRecord } from '../engine/evidence.js';
import { checkOf, isAnswerTo, questions } from '../engine/evidence.js';
import { readRecord, save } from '../engine/record.js';
import { combine, latestOfBase } from '../folders/base.js';
import { placeOf } from '../folders/folder.js';
import { holdsPlace } from '../landing/line.js';
import { isLongCheck, timesUsual, withCheckSlot } from './check-slots.js';
import { checkOwnTree, checkTree, filesOfChange } from './check-step.js';

// A change is checked before its review, and again if it lands on another tree. So the first check runs on a forecast:
// the tree that the change gives if those that have passed their checks land before it. Where that comes true, one check
// serves both. A forecast only saves time. Whose fault a failure is shows on the change's own tree.

/** How long a forecast may take, if one is worthwhile. The base must be green, or a pass could hide that the proofs ran on a red one. */
async function secondsForForecast(context: WorkContext, { loop, evidence }: LoopRecord): Promise<number | undefined> {
  const { policy } = loop;
  const { from = '', tree = '' } = lastRound(loop);
  const own = questions.check(loop, tree);
  if (!mergesLocally(policy) || evidence.some((row) => row.gate === own.gate && isAnswerTo(own, row))) return undefined;
  const onBase = context.registry.evidence.checksOf(await treeOf(gitIn(context), from), policy).at(-1);
  const ms = (onBase?.passed && onBase.detail.result?.ms) || 0;
  // A change that hangs is waited out on its own tree, so the forecast gives up early.
  return isLongCheck(ms) ? Math.min(policy.checkTimeout, Math.ceil((timesUsual * ms) / 1000)) : undefined;
}

/** Code that nobody has reviewed must not get, in another loop's check, what its own check lacks. */
const termsOf = (policy: Policy) => [policy.base, policy.sandbox, policy.builder, workerNamed(policy, policy.builder)];

/** The loops that should land before this one, in their order: those in the line, and then those in review. */
function loopsAhead(context: WorkContext, loop: Loop): Loop[] {
  const passed = context.registry.loops.inState('running').flatMap((other) => {
    const { id, policy, turn, rounds } = other;
    const isOnItsWay = holdsPlace(other) && !rounds.at(-1)?.outcome && turn?.stacked?.state !== 'red';
    const isCandidate =
      id !== loop.id && mergesLocally(policy) && isDeepStrictEqual(termsOf(policy), termsOf(loop.policy));
    const check = isCandidate && isOnItsWay ? checkOf(readRecord(context, other)) : undefined;
    return check?.passed ? { other, turnAt: turn?.at ?? Number.MAX_SAFE_INTEGER, checkedAt: check.at } : [];
  });
  return passed
    .filter(({ turnAt }) => !loop.turn || turnAt < loop.turn.at)
    .sort((a, b) => a.turnAt - b.turnAt || a.checkedAt - b.checkedAt)
    .map(({ other }) => other);
}

/** Gives nothing if that is the change's own tree, or if it conflicts there. */
async function forecastOf(context: WorkContext, loop: Loop) {
  const git = gitIn(context);
  // One that lands in between is then applied twice, which changes nothing.
  const [ahead, tip] = [loopsAhead(context, loop), await latestOfBase(context, loop)];
  let top = await treeOf(git, tip);
  for (const other of ahead) {
    const { tree, conflicts } = await combine(context, other, top);
    if (conflicts.length === 0) top = tree;
  }
  const { tree, conflicts } = await combine(context, loop, top);
  if (conflicts.length > 0 || tree === top || tree === lastRound(loop).tree) return undefined;
  return { tree, onto: await commitAsMam(git, top, [tip], 'The changes ahead') };
}

async function checkForecast(context: WorkContext, record: LoopRecord, checkTimeout: number): Promise<Loop> {
  const { loop } = record;
  const forecast = await forecastOf(context, loop);
  if (!forecast) return checkOwnTree(context, record, null);
  const what = `the change as it is expected to land, the tree ${forecast.tree.slice(0, 12)}`;
  save(context, loop, {}, `the check runs on ${what}`);
  const place = await placeOf(context, loop);
  const impatient = { ...record, loop: { ...loop, policy: { ...loop.policy, checkTimeout } } };
  const checked = await checkTree(context, impatient, place, {
    ...{ ...forecast, what, urgency: null },
    watched: await filesOfChange(place, loop),
  });
  const { result, treeAfter } = checked;
  if (result?.passed && treeAfter === forecast.tree) {
    checked.record(lastRound(loop).tree);
    return save(context, loop, {}, 'the check passed');
  }
  const after = await checkOwnTree(context, record, null);
  // What fails only there is a clash with another change, or a flake. Its landing must know of either.
  if (!result?.passed && !result?.isTimedOut && checkOf(readRecord(context, after))?.passed) checked.record();
  return after;
}

/** The first check of a round's tree, or a repeat of it. */
export async function checkRound(context: WorkContext, record: LoopRecord): Promise<Loop> {
  const seconds = await secondsForForecast(context, record);
  // The forecast is made in the slot, so that it has the change whose check has just ended.
  return seconds
    ? withCheckSlot(context, record.loop, 'check', () => checkForecast(context, record, seconds))
    : checkOwnTree(context, record, 'check');
}
