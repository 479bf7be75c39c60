import { someOf } from '../../../platform/quoting.js';
import type { Evidence } from '../../../store/evidence.js';
import type { JobStep, Loop, LoopCause, Round, Setback } from '../../../store/loop-row.js';
import { lastRound, latestRevision, workerNamed } from '../../../store/loop-row.js';
import type { AgentSeat } from '../agents/seats.js';
import { resultAt, reviewSeatsOf } from '../agents/seats.js';
import type { Blame } from './blame.js';
import { blame } from './blame.js';
import type { LoopRecord } from './evidence.js';
import {
  answerTo,
  approvalOfAnswer,
  checkOf,
  hasHadBrief,
  lacksProof,
  latestWorkIn,
  objectionsIn,
  proofOf,
  questions,
  reviewersOf,
  reviewsOf,
  unapprovedIn,
} from './evidence.js';

// What a loop needs next. It is worked out anew from the record each time, so any step can be repeated after a kill.

export type Decision =
  | { do: 'wait' | 'prepare' | 'scan' | 'prove' | 'confirm' | 'keep' | 'answer' | 'land' }
  | { do: 'requeue'; why: string }
  | { do: 'turns'; step: JobStep; seats: AgentSeat[] }
  | { do: 'open-round'; hasNoBuild: boolean; maxRounds: number }
  | Blame
  | { do: 'send-back'; setback: Setback }
  | { do: 'stop'; cause: LoopCause; reason: string };

export const setbacks: Record<Setback, string> = {
  'no-change': 'the builder has changed nothing',
  refused: 'the work cannot be taken as it is',
  unproven: 'its tests pass without its code',
  unchanged: 'the tree is one that has already failed',
  'check-failed': 'the check failed',
  'review-failed': 'the review failed',
  void: 'the tree has changed, so what was said of it is void',
  steered: 'it goes back to the builder with what the operator has said since',
  edited: 'its folder has been edited by hand',
  'ci-failed': 'the checks of its pull request have failed',
  commented: 'its pull request has comments',
  conflict: 'it conflicts with its base',
  'merge-check-failed': 'the check failed once the base was merged in',
};

const sendBack = (setback: Setback): Decision => ({ do: 'send-back', setback });
const stop = (cause: LoopCause, reason: string): Decision => ({ do: 'stop', cause, reason });

/** The number of the latest round that was turned down for a reason of its own, and not as a repetition. */
export const lastSetbackIn = ({ rounds }: Loop) =>
  rounds.findLastIndex(({ outcome }) => outcome && outcome !== 'unchanged') + 1;

const isReturnedByForge = ({ pushed, outcome }: Round) =>
  pushed !== undefined && !['void', 'steered', 'edited', undefined].includes(outcome);

/** Why the builder cannot have another round, if it cannot. */
function reasonToStop(record: LoopRecord, maxRounds: number): Decision | undefined {
  const { loop } = record;
  const { rounds, policy } = loop;
  const last = rounds[lastSetbackIn(loop) - 1];
  if (!last) return undefined;
  const why = setbacks[last.outcome as Setback];
  const recent = rounds.filter(({ revision }) => revision >= latestRevision(loop, 'continue'));
  const returns = recent.filter(isReturnedByForge).length;
  if (isReturnedByForge(last) && returns > policy.prRounds)
    return stop('rounds', `its pull request has come back ${returns} times, the last because ${why}`);
  const isSpent = rounds.length >= maxRounds;
  const isIdle = isSpent || recent.filter(({ outcome }) => outcome === 'no-change').length > 1;
  if (last.outcome === 'no-change' && isIdle) return stop('no-change', why);
  if (!isSpent) return undefined;
  const objection = objectionsIn(record, lastSetbackIn(loop))[0]?.split('. ')[0];
  const onBase = last.isBaseRed ? `, as it does on ${policy.base} without this change` : '';
  const had = maxRounds === 1 ? 'one round' : `${maxRounds} rounds`;
  return stop('rounds', `it has had its ${had}, and in the last ${objection ?? why}${onBase}`);
}

const failuresUntilEscalation = 2;

/** The worker or session that builds in the next round, or in the one under way. */
export function builderOf({ policy, rounds }: Loop): string {
  const failures = rounds.filter(
    ({ outcome, isFree, hasNoBuild }) =>
      outcome && !isFree && !hasNoBuild && !['void', 'commented', 'passed', 'merged'].includes(outcome),
  );
  let name = policy.builder;
  for (let left = failures.length; left >= failuresUntilEscalation; left -= failuresUntilEscalation)
    name = workerNamed(policy, name)?.escalate ?? name;
  return name;
}

function nextRound(record: LoopRecord): Decision {
  const { rounds, maxRounds: granted, policy } = record.loop;
  const last = rounds.at(-1);
  // What the forge sends back is a new piece of work, with rounds of its own.
  const maxRounds = Math.max(granted, last?.pushed ? rounds.length + policy.rounds : 0);
  // The operator's word is acted on, whatever the count.
  const forOperator = { do: 'open-round', maxRounds: Math.max(maxRounds, rounds.length + 1) } as const;
  if (!hasHadBrief(record)) return { ...forOperator, hasNoBuild: false };
  if (last?.handEdit) return { ...forOperator, hasNoBuild: true };
  // So is a worker that takes the task over.
  const next = builderOf(record.loop);
  if (
    next !== policy.builder &&
    latestWorkIn(record)?.seat === 'build' &&
    !record.attempts.some(({ seat, asked }) => seat === 'build' && asked === next)
  )
    return { ...forOperator, hasNoBuild: false };
  return reasonToStop(record, maxRounds) ?? { do: 'open-round', maxRounds, hasNoBuild: last?.outcome === 'void' };
}

/** A failing review waits for the others, so that the builder gets all the findings at once. */
function pendingReviews(record: LoopRecord): Decision | undefined {
  const reviews = reviewsOf(record);
  const seats = reviewSeatsOf(record.loop).filter((_, index) => !reviews[index]);
  return seats.length > 0 ? { do: 'turns', step: 'review', seats } : undefined;
}

const throughReviews = (record: LoopRecord) =>
  pendingReviews(record) ??
  (reviewsOf(record).every((review) => review?.passed) ? undefined : sendBack('review-failed'));

/** A plan is for a person to read anyway. */
function onAnswer(record: LoopRecord): Decision {
  const { loop } = record;
  const isUnjudged =
    loop.kind !== 'plan' && reviewersOf(loop).length === 0 && !answerTo(record, approvalOfAnswer(loop));
  if (isUnjudged) return stop('answer', 'the builder has given an answer and no change, and no reviewer judges that');
  return throughReviews(record) ?? { do: 'answer' };
}

/** What the tree of the round that is under way still needs from the gates, if anything. */
function throughGates(record: LoopRecord, now: number): Decision | undefined {
  const { loop } = record;
  const { tree, from = '', answer } = lastRound(loop);
  const scan = answerTo(record, questions.scan(loop));
  if (!tree || !scan) return { do: 'scan' };
  if (answer !== undefined) return onAnswer(record);
  if (!scan.passed) return sendBack(scan.detail.objections.length > 0 ? 'refused' : 'no-change');

  const [check, reviews] = [checkOf(record), reviewsOf(record)];
  const hasFailedBefore = (it: Evidence | undefined) => it && !it.passed && it.round < loop.rounds.length;
  const wasBlamed = !record.isSuiteFlaky && loop.rounds[(check?.round ?? 0) - 1]?.outcome?.endsWith('check-failed');
  if (reviews.some(hasFailedBefore) || (wasBlamed && hasFailedBefore(check))) return sendBack('unchanged');
  if (!check?.passed) return check ? blame(record, tree, from, now) : { do: 'check' };

  if (lacksProof(record)) return { do: 'prove' };
  const isUnproven =
    proofOf(record)?.newTests === 'pass-without' && !loop.rounds.some(({ outcome }) => outcome === 'unproven');
  return isUnproven ? sendBack('unproven') : throughReviews(record);
}

export function decide(record: LoopRecord, now: number): Decision {
  const { loop, attempts, awaited } = record;
  const { policy, rounds } = loop;
  const turn = (step: 'plan' | 'build', name: string): Decision | undefined => {
    const seat = { seat: step, step, round: rounds.length, name };
    return resultAt(attempts, seat) ? undefined : { do: 'turns', step, seats: [seat] };
  };
  if ((loop.wakeAt ?? now) > now) return { do: 'wait' };
  // What may have reached the base already is settled before anything else.
  if (loop.publishing || loop.pullRequest?.isMerged) return { do: 'land' };
  const lost = awaited.find((it) => it.lost);
  if (lost) return stop('dependency', `it comes after ${lost.id}, which ${lost.lost}`);
  if (awaited.length > 0) return { do: 'requeue', why: `it now comes after ${someOf(awaited.map(({ id }) => id))}` };
  if (!loop.isPrepared) return { do: 'prepare' };

  if (loop.kind === 'acceptance') return pendingReviews(record) ?? { do: 'answer' };

  const [round, isPlan] = [rounds.at(-1), loop.kind === 'plan'];
  if (!round) return (!isPlan && policy.planner !== null && turn('plan', policy.planner)) || nextRound(record);
  if (round.outcome) return nextRound(record);
  const building =
    !round.hasNoBuild && (isPlan ? turn('plan', policy.planner ?? policy.builder) : turn('build', builderOf(loop)));
  if (building) return building;
  if (!hasHadBrief(record)) return sendBack('steered');
  const gate = throughGates(record, now);
  if (gate) return gate;

  if (loop.passedAt === null || loop.turn === null) return { do: 'confirm' };
  if (!policy.merge && !policy.pr) return { do: 'keep' };
  const paths = unapprovedIn(record)?.paths;
  return paths
    ? stop(
        'protected',
        `it has passed, but changes the protected ${someOf(paths)}, and lands only once you let it continue`,
      )
    : { do: 'land' };
}
