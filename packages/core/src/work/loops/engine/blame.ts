import type { CheckResult, Evidence } from '../../../store/evidence.js';
import { latestRevision } from '../../../store/loop-row.js';
import type { LoopRecord } from './evidence.js';
import { answerTo, isAnswerTo, questions } from './evidence.js';
import { backOff, looksTransient, pauseAfterRetries } from './retries.js';

// Whose fault a failed check is. After a failure the base is checked, and only then the change again, so a fault
// that comes and goes must strike twice around a green base before a builder hears of it.

/** Why the base fails the check: a fault outside the repository, a commit since the loop began, or what it had then. */
export type RedBase = 'transient' | 'turned-red' | 'from-the-start';

export type Blame =
  | { do: 'check' }
  | { do: 'check-base'; commit: string }
  | { do: 'leave-red-base'; why: RedBase }
  | { do: 'send-back'; setback: 'check-failed' }
  | { do: 'stop'; cause: 'check'; reason: string };

/** How often a change must fail, and its base, before that is believed. */
const failures = { usual: 2, ofFlakySuite: 6, ofBase: 2 };

const firstPauseMs = 5000;

/** This round's runs of the check on a tree and on the commit that it lies on, since a person last let the loop go on. */
export function runsOf({ loop, evidence }: LoopRecord, tree: string, onto: string) {
  const asked = [questions.check(loop, tree), questions.base(loop, onto)];
  const isRecent = ({ round, revision }: Evidence) =>
    round === loop.rounds.length && revision >= latestRevision(loop, 'continue');
  return evidence.filter(
    (row) => isRecent(row) && asked.some((it) => it.gate === row.gate && isAnswerTo(it, row)),
  ) as Evidence<'check' | 'base'>[];
}

const isRedBase = ({ gate, passed }: Evidence) => gate === 'base' && !passed;

/** Whether a tree that now passes has failed before, and not because its base was down. */
export const hasFlaked = (runs: Evidence[]) =>
  runs.some(({ gate, passed }) => gate === 'check' && !passed) && runs.filter(isRedBase).length < failures.ofBase;

function onRedBase(
  record: LoopRecord,
  failure: CheckResult,
  reds: Evidence<'base'>[],
  onto: string,
  now: number,
): Blame {
  const { loop } = record;
  const { at, detail } = reds.at(-1) as Evidence<'base'>;
  if (reds.length < failures.ofBase) return { do: 'check-base', commit: onto };
  const retry = (why: RedBase): Blame =>
    now - at >= backOff(firstPauseMs, reds.length - 1)
      ? { do: 'check-base', commit: onto }
      : { do: 'leave-red-base', why };
  if (
    detail.wasGreen ||
    record.isSuiteFlaky ||
    (looksTransient(detail.result?.output ?? '') && pauseAfterRetries(reds.length))
  )
    return retry('transient');

  // No builder could mend these.
  const what = failure.stage === 'setup' ? 'setup' : 'check';
  if (failure.isMissing && detail.result?.isMissing) return missing(failure, `, on ${loop.policy.base} too`);
  if (failure.refusal && detail.result?.refusal)
    return { do: 'stop', cause: 'check', reason: `the ${what} fails on ${loop.policy.base} too. ${failure.refusal}` };
  const origin = loop.work.origin ?? onto;
  const atFirst = answerTo(record, questions.base(loop, origin));
  if (!atFirst) return { do: 'check-base', commit: origin };
  return atFirst.passed || atFirst.detail.wasGreen
    ? retry('turned-red')
    : { do: 'leave-red-base', why: 'from-the-start' };
}

const missing = ({ stage, ending, output }: CheckResult, where = ''): Blame => ({
  ...{ do: 'stop', cause: 'check' },
  reason: `the ${stage === 'setup' ? 'setup' : 'check'} ${ending}, because a command was not found${where}: ${output.split('\n').at(-1)?.slice(0, 200)}`,
});

/** What follows for a tree whose latest check has failed. It is a change that lies on the commit `onto`. */
export function blame(record: LoopRecord, tree: string, onto: string, now: number): Blame {
  const runs = runsOf(record, tree, onto);
  const failure = runs.findLast(({ gate }) => gate === 'check')?.detail.result;
  if (!failure) return { do: 'check' };
  const reds = runs.slice(runs.findLastIndex((it) => !isRedBase(it)) + 1) as Evidence<'base'>[];
  if (reds.length > 0) return onRedBase(record, failure, reds, onto, now);

  // What failed while the base was red says nothing about the change.
  const counted = runs.slice(runs.findLastIndex(isRedBase) + 1);
  const failed = counted.filter(({ passed }) => !passed).length;
  const hasBase = record.loop.policy.base !== null;
  const isOfHook = failure.stage === 'pre-commit' || failure.stage === 'commit-msg';
  if (hasBase && !isOfHook && !counted.some(({ gate }) => gate === 'base')) return { do: 'check-base', commit: onto };
  // A check that hangs is not waited out twice.
  const needed = failure.isTimedOut ? 1 : record.isSuiteFlaky ? failures.ofFlakySuite : failures.usual;
  if (failed < needed) return { do: 'check' };
  return !hasBase && failure.isMissing ? missing(failure) : { do: 'send-back', setback: 'check-failed' };
}
