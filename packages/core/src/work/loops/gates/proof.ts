import { changesBetween, treeWithout } from '../../../git/changes.js';
import { commitAsMam, treeOf } from '../../../git/commits.js';
import { allOf } from '../../../platform/all-of.js';
import { failingLinesOf } from '../../../platform/excerpt.js';
import { gitIn } from '../../../sessions/worktrees/find.js';
import type { CheckResult } from '../../../store/evidence.js';
import type { Loop } from '../../../store/loop-row.js';
import { lastRound } from '../../../store/loop-row.js';
import type { WorkContext } from '../../context.js';
import type { LoopRecord } from '../engine/evidence.js';
import { checkOf, lacksProof, proofsWanted, questions } from '../engine/evidence.js';
import { addEvidence, readRecord } from '../engine/record.js';
import { looksTransient } from '../engine/retries.js';
import { placeOf } from '../folders/folder.js';
import { runInCleanCheckout } from './check.js';
import { checkRound } from './forecast.js';
import { testMatcherOf } from './survey.js';

// Green tests prove little about a change whose author wrote them. So the check also runs on the base with only the
// change's tests, and on the change with only the base's.

/** A test that lacks its code may well hang, and is not given the check's whole timeout. */
const patience = { timesUsual: 10, leastSeconds: 60 };

type Trial = { is: 'pass' | 'fail' | 'unknown'; lines?: string };

function trialOf({ passed, stage, isTimedOut, isMissing, refusal, ending, output }: CheckResult): Trial {
  if (passed) return { is: 'pass' };
  const isBroken =
    stage || isTimedOut || isMissing || refusal || !ending.startsWith('exited') || looksTransient(output);
  return isBroken
    ? { is: 'unknown', lines: `The ${stage ? 'setup' : 'check'} ${ending}.` }
    : { is: 'fail', lines: failingLinesOf(output) };
}

/** Runs the proofs that the latest tree needs, and records them. */
export async function prove(context: WorkContext, record: LoopRecord): Promise<Loop> {
  const { loop } = record;
  const [{ from = '', tree = '' }, wanted, git] = [lastRound(loop), proofsWanted(record), gitIn(context)];
  const [changes, baseTree] = await Promise.all([changesBetween(git, from, tree), treeOf(git, from)]);
  const onBase = context.registry.evidence.checksOf(baseTree, loop.policy).at(-1);
  const usualMs = onBase?.detail.result?.ms ?? Number.POSITIVE_INFINITY;
  const checkTimeout = Math.min(
    loop.policy.checkTimeout,
    Math.max(patience.leastSeconds, Math.ceil((patience.timesUsual * usualMs) / 1000)),
  );
  const isTest = testMatcherOf(loop.policy);

  async function tryWithout(what: string, isDropped: (path: string) => boolean): Promise<Trial> {
    const mixed = await treeWithout(
      git,
      tree,
      changes.filter(({ path }) => isDropped(path)),
      { keepsOld: true },
    );
    if (mixed === baseTree && onBase?.passed) return { is: 'pass' };
    const candidate = {
      what,
      commit: await commitAsMam(git, mixed, [from], what),
      urgency: 'proof',
      isUnlogged: true,
    } as const;
    const checked = await runInCleanCheckout(
      context,
      { ...loop, policy: { ...loop.policy, checkTimeout } },
      await placeOf(context, loop),
      candidate,
    );
    return trialOf(checked?.result as CheckResult);
  }

  const [ofNew, ofOld] = await allOf<Trial | undefined>([
    wanted.newTests ? tryWithout("the base with the change's tests", (path) => !isTest(path)) : undefined,
    wanted.oldTests ? tryWithout("the change with the base's tests", isTest) : undefined,
  ]);
  // Where the base fails by itself, a failure says nothing about the tests.
  const orUnknown = (trial?: Trial): Trial | undefined =>
    trial?.is === 'fail' && onBase?.passed === false
      ? { is: 'unknown', lines: `The check fails on ${loop.policy.base} as it is.` }
      : trial;
  const [fresh, old] = [orUnknown(ofNew), orUnknown(ofOld)];
  addEvidence(context, loop, questions.proof(loop), true, {
    newTests: fresh ? ({ pass: 'pass-without', fail: 'fail-without', unknown: 'unknown' } as const)[fresh.is] : 'none',
    oldTests: old?.is ?? 'untouched',
    lines: { newTests: fresh?.lines, oldTests: old?.lines },
  });
  return loop;
}

/** Checks the latest tree, with its proofs beside that. Those are called off if the tree does not pass as it is. */
export async function checkAndProve(context: WorkContext, record: LoopRecord): Promise<Loop> {
  const isFirst = !checkOf(record);
  if (!isFirst || !lacksProof(record)) return checkRound(context, record);
  const needless = new AbortController();
  const proving = context.forOperation(AbortSignal.any([needless.signal, ...(context.signal ? [context.signal] : [])]));
  // A proof that has not come about is run again by itself, and its error is dealt with then.
  const proof = prove(proving, record).catch(() => undefined);
  try {
    const loop = await checkRound(context, record);
    if (checkOf(readRecord(context, loop))?.passed) await proof;
    return loop;
  } finally {
    needless.abort();
    await proof;
  }
}
