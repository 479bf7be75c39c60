import { isDeepStrictEqual } from 'node:util';
import type { Part, StepAttempt } from '../../../store/attempts.js';
import { isDelivery } from '../../../store/attempts.js';
import type { Evidence, Gate, GateDetails, Proof, Question } from '../../../store/evidence.js';
import type { Loop, Publication, Round } from '../../../store/loop-row.js';
import { authorSeatOf, lastRound, latestRevision, mergesLocally } from '../../../store/loop-row.js';
import { draftMessage } from '../gates/message.js';

// What must be known of a tree before it lands. Everything here is a pure function of a loop's record.

/** All that is stored about a loop. */
export interface LoopRecord {
  loop: Loop;
  attempts: StepAttempt[];
  evidence: Evidence[];
  /** The loops that it comes after and that have not landed. `lost` says why one never will. */
  awaited: { id: string; lost?: string }[];
  /** A check has been flaky since the loop or its run began. */
  isSuiteFlaky: boolean;
}

/** The revision that last changed what the agents are asked. */
export const briefOf = (loop: Loop) => latestRevision(loop, 'note', 'text');

/** Whether the builder has been given the task and the notes as they are now. */
export function hasHadBrief({ loop, attempts }: LoopRecord): boolean {
  const told = attempts.findLast(
    ({ seat, outcome, watch }) =>
      seat === authorSeatOf(loop) && (isDelivery(outcome) || watch.countsFrom !== undefined),
  );
  return (told?.revision ?? 0) >= briefOf(loop);
}

/** The latest attempt with which the builder has ended its work. */
export const latestWorkIn = ({ loop, attempts }: Pick<LoopRecord, 'loop' | 'attempts'>) =>
  attempts.findLast(({ seat, outcome }) => seat === authorSeatOf(loop) && isDelivery(outcome));

/** The builder's reports from a round on, as one text. A later one tells only what its own round has changed. */
export function workReported({ loop, attempts }: Pick<LoopRecord, 'loop' | 'attempts'>, firstRound = 1): string {
  const since = latestRevision(loop, 'text');
  const all = attempts.filter(
    (it) => it.seat === 'build' && isDelivery(it.outcome) && it.round >= firstRound && it.revision >= since,
  );
  return all.map(({ round, report }) => `${all.length > 1 ? `Round ${round}: ` : ''}${report}`).join('\n\n');
}

/** What each gate is asked of a loop's latest tree. A result is void once one of its inputs has changed. */
export const questions = {
  scan(loop: Loop): Question<'scan'> {
    const [{ tree = null, from = null }, { allow, protect, merge, tests }] = [lastRound(loop), loop.policy];
    return { gate: 'scan', tree, inputs: { from, allow, protect, merge, tests } };
  },
  check: ({ policy: { check, setup, hooks } }: Loop, tree: string): Question<'check'> => ({
    ...{ gate: 'check', tree },
    inputs: { check, setup, hooks },
  }),
  base: ({ policy: { check, setup } }: Loop, commit: string): Question<'base'> => ({
    ...{ gate: 'base', tree: null },
    inputs: { check, setup, commit },
  }),
  proof(loop: Loop): Question<'proof'> {
    const [{ tree = null, from = null }, { check, setup, tests }] = [lastRound(loop), loop.policy];
    return { gate: 'proof', tree, inputs: { from, check, setup, tests } };
  },
  review(loop: Loop, reviewer: string): Question<'review'> {
    const { tree = null, from = null, answer } = lastRound(loop);
    const instructions = loop.policy.instructions.review ?? null;
    return {
      gate: 'review',
      tree,
      inputs: { from, reviewer, brief: briefOf(loop), instructions, ...(answer && { answer }) },
    };
  },
  /** It holds for what the protected files contain, whatever else changes around them. */
  approval: (fingerprint: string): Question<'approval'> => ({ gate: 'approval', tree: null, inputs: { fingerprint } }),
  ci(loop: Loop): Question<'ci'> {
    const { tree = null, pushed = null } = lastRound(loop);
    return { gate: 'ci', tree, inputs: { pushed } };
  },
};

export const isAnswerTo = ({ tree, inputs }: Question, given: Pick<Part, 'tree' | 'inputs'>) =>
  (tree === null || tree === given.tree) && isDeepStrictEqual(inputs, given.inputs);

/** The result that holds for a question, if there is one. */
export function answerTo<Name extends Gate>(
  { loop, evidence }: LoopRecord,
  question: Question<Name>,
): Evidence<Name> | undefined {
  const found = evidence.findLast((row) => row.gate === question.gate && isAnswerTo(question, row));
  // A person who has let the loop go on may have mended the cause of a failure.
  if (!found || (!found.passed && found.revision < latestRevision(loop, 'continue'))) return undefined;
  const judged = found.detail && 'message' in found.detail ? found.detail.message?.draft : undefined;
  return judged === undefined || judged === draftMessage(loop) ? (found as Evidence<Name>) : undefined;
}

const forecastIn = (rows: Evidence[], tree: string | undefined) =>
  rows.findLast(
    (row): row is Evidence<'check'> =>
      row.gate === 'check' && tree !== undefined && (row as Evidence<'check'>).detail.standsFor === tree,
  );

/** The check on which the latest tree goes to its review: its own, or that of its forecast in `gates/forecast.ts`. */
export function checkOf(record: LoopRecord): Evidence<'check'> | undefined {
  const { loop, evidence } = record;
  const tree = loop.rounds.at(-1)?.tree;
  if (!tree) return undefined;
  // A pull request and a kept branch get the round's own tree.
  const forecast = mergesLocally(loop.policy) ? forecastIn(evidence, tree) : undefined;
  // A later failure on that other tree is for the landing to look into.
  const ofForecast = forecast?.tree
    ? answerTo({ ...record, evidence: [forecast] }, questions.check(loop, forecast.tree))
    : undefined;
  return answerTo(record, questions.check(loop, tree)) ?? ofForecast;
}

/** A revert that mam has made by itself is nobody's work, so there is nothing to judge. */
const isPlainRevert = ({ undoes, rounds }: Loop) =>
  undoes && rounds.every(({ hasNoBuild, handEdit }) => hasNoBuild && !handEdit);

export function reviewersOf(loop: Loop): string[] {
  const { reviewers, builder } = loop.policy;
  if (loop.kind === 'acceptance') return [reviewers[0] ?? builder];
  return isPlainRevert(loop) ? [] : reviewers;
}

export const surveyIn = (record: LoopRecord) =>
  record.evidence.findLast(
    (row): row is Evidence<'scan'> => row.gate === 'scan' && row.tree === record.loop.rounds.at(-1)?.tree,
  )?.detail.survey;

/** A builder without a worktree has no clean checkout, and a revert takes tests away by its nature. */
const isProvable = ({ policy, undoes }: Loop) =>
  policy.prove && policy.check !== null && policy.base !== null && !undoes;

/** Which of the two proofs the latest tree needs. */
export function proofsWanted(record: LoopRecord): Record<keyof Proof, boolean> {
  const survey = isProvable(record.loop) ? surveyIn(record) : undefined;
  return { newTests: Boolean(survey?.hasCode && survey.hasNewTests), oldTests: Boolean(survey?.alteredTests.length) };
}

/** What the tests of the latest tree show, once that is known. */
export function proofOf(record: LoopRecord): GateDetails['proof'] | undefined {
  const { newTests, oldTests } = proofsWanted(record);
  if (newTests || oldTests) return answerTo(record, questions.proof(record.loop))?.detail;
  return isProvable(record.loop) && surveyIn(record)
    ? { newTests: 'none', oldTests: 'untouched', lines: {} }
    : undefined;
}

export const lacksProof = (record: LoopRecord) => Object.values(proofsWanted(record)).some(Boolean) && !proofOf(record);

/** An answer that no reviewer judges needs the operator's word. */
export const approvalOfAnswer = (loop: Loop) => questions.approval(`answer ${lastRound(loop).answer}`);

export const reviewsOf = (record: LoopRecord) =>
  reviewersOf(record.loop).map((reviewer) => answerTo(record, questions.review(record.loop, reviewer)));

/** The attempts whose verdicts hold for the latest tree. */
export const judgesOf = (record: LoopRecord) =>
  reviewsOf(record).flatMap((review) => record.attempts.find(({ seq }) => seq === review?.detail.attempt) ?? []);

/** The change to protected files that the operator has yet to approve. */
export function unapprovedIn(record: LoopRecord) {
  const guarded = answerTo(record, questions.scan(record.loop))?.detail.guarded;
  return guarded && !answerTo(record, questions.approval(guarded.fingerprint)) ? guarded : undefined;
}

/**
 * Whether `tree` may be pushed, or become the base's. It is the latest round's own, or what that gives on a base which has moved.
 * Every push and merge of a loop asks this, and it trusts nothing but the evidence.
 */
export function mayLand(record: LoopRecord, tree: string, kind: Publication['kind']): boolean {
  const { loop, awaited } = record;
  const { policy, state, rounds } = loop;
  const round = rounds.at(-1);
  const isWanted = state === 'running' && (kind === 'push' ? policy.pr : policy.merge) && awaited.length === 0;
  if (!isWanted || !round?.tree || round.outcome || !hasHadBrief(record) || unapprovedIn(record)) return false;
  if ((tree !== round.tree && tree !== round.combined?.tree) || lacksProof(record)) return false;
  return [
    answerTo(record, questions.scan(loop)),
    checkOf(record),
    answerTo(record, questions.check(loop, tree)),
    ...reviewsOf(record),
    ...(kind === 'merge' && policy.pr ? [answerTo(record, questions.ci(loop))] : []),
  ].every((evidence) => evidence?.passed);
}

/** The checks of one round: the one before its review, and that of its change on a base which had moved. */
export function checksIn({ loop, evidence }: LoopRecord, number: number) {
  const { tree } = loop.rounds[number - 1] as Round;
  const rows = evidence.filter((row): row is Evidence<'check'> => row.gate === 'check' && row.round <= number);
  const first = rows.findLast((row) => row.tree === tree) ?? forecastIn(rows, tree);
  const combined = rows.findLast((row) => row.round === number && row.tree !== tree && !row.detail.standsFor);
  return { check: first?.detail.result ?? null, mergeCheck: combined?.detail.result ?? null };
}

export const objectionsIn = ({ evidence }: LoopRecord, number: number) =>
  evidence.findLast((row): row is Evidence<'scan'> => row.gate === 'scan' && row.round === number)?.detail.objections ??
  [];
