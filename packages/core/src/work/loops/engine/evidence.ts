import { isDeepStrictEqual } from 'node:util';
import type { Part, StepAttempt } from '../../../store/attempts.js';
import type { Evidence, Gate, Question } from '../../../store/evidence.js';
import type { Loop, Publication, Round } from '../../../store/loop-row.js';
import { lastRound, latestRevision } from '../../../store/loop-row.js';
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
    ({ seat, outcome, watch }) => seat === 'build' && (outcome === 'done' || watch.countsFrom !== undefined),
  );
  return (told?.revision ?? 0) >= briefOf(loop);
}

/** What each gate is asked of a loop's latest tree. A result is void once one of its inputs has changed. */
export const questions = {
  scan(loop: Loop): Question<'scan'> {
    const [{ tree = null, from = null }, { allow, protect, merge }] = [lastRound(loop), loop.policy];
    return { gate: 'scan', tree, inputs: { from, allow, protect, merge } };
  },
  check: ({ policy: { check, setup, hooks } }: Loop, tree: string): Question<'check'> => ({
    ...{ gate: 'check', tree },
    inputs: { check, setup, hooks },
  }),
  base: ({ policy: { check, setup } }: Loop, commit: string): Question<'base'> => ({
    ...{ gate: 'base', tree: null },
    inputs: { check, setup, commit },
  }),
  review(loop: Loop, reviewer: string): Question<'review'> {
    const { tree = null, from = null } = lastRound(loop);
    const instructions = loop.policy.instructions.review ?? null;
    return { gate: 'review', tree, inputs: { from, reviewer, brief: briefOf(loop), instructions } };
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

/** A revert that mam has made by itself is nobody's work, so there is nothing for a reviewer to judge. */
export const reviewersOf = ({ undoes, rounds, policy }: Loop) =>
  undoes && rounds.every(({ hasNoBuild, handEdit }) => hasNoBuild && !handEdit) ? [] : policy.reviewers;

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
  if (tree !== round.tree && tree !== round.combined?.tree) return false;
  return [
    answerTo(record, questions.scan(loop)),
    answerTo(record, questions.check(loop, round.tree)),
    answerTo(record, questions.check(loop, tree)),
    ...reviewsOf(record),
    ...(kind === 'merge' && policy.pr ? [answerTo(record, questions.ci(loop))] : []),
  ].every((evidence) => evidence?.passed);
}

/** The checks of one round: of its own tree, and of that tree on a base which had moved. */
export function checksIn({ loop, evidence }: LoopRecord, number: number) {
  const { tree } = loop.rounds[number - 1] as Round;
  const rows = evidence.filter((row): row is Evidence<'check'> => row.gate === 'check' && row.round <= number);
  return {
    check: rows.findLast((row) => row.tree === tree)?.detail.result ?? null,
    mergeCheck: rows.findLast((row) => row.round === number && row.tree !== tree)?.detail.result ?? null,
  };
}

export const objectionsIn = ({ evidence }: LoopRecord, number: number) =>
  evidence.findLast((row): row is Evidence<'scan'> => row.gate === 'scan' && row.round === number)?.detail.objections ??
  [];
