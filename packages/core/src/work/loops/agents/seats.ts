import type { Seat, StepAttempt } from '../../../store/attempts.js';
import { isResult } from '../../../store/attempts.js';
import type { Question } from '../../../store/evidence.js';
import type { Job } from '../../../store/jobs.js';
import type { JobStep, Loop } from '../../../store/loop-row.js';
import { isUnfinished } from '../../../store/loop-row.js';
import type { WorkContext } from '../../context.js';
import { isAnswerTo, questions, reviewersOf } from '../engine/evidence.js';

/** A part that an agent plays in a loop's round. */
export interface AgentSeat {
  seat: Seat;
  step: JobStep;
  round: number;
  /** The session or worker that the loop was given for it. */
  name: string;
  /** What a reviewer is asked. */
  question?: Question<'review'>;
}

export const reviewSeatsOf = (loop: Loop): AgentSeat[] =>
  reviewersOf(loop).map((name, index) => ({
    ...{ seat: `review${index + 1}`, step: 'review', round: loop.rounds.length },
    ...{ name, question: questions.review(loop, name) },
  }));

type Place = Pick<AgentSeat, 'round' | 'seat' | 'question'>;

export const isAt = (attempt: StepAttempt, { round, seat, question }: Place) =>
  attempt.round === round && attempt.seat === seat && (!question || isAnswerTo(question, attempt));

/** The attempt that has given a seat its result, if one has. */
export const resultAt = (attempts: readonly StepAttempt[], place: Place) =>
  attempts.findLast((attempt) => isAt(attempt, place) && isResult(attempt.outcome));

/** The latest attempt of each reviewer that was asked in a round. */
export function reviewsIn(attempts: readonly StepAttempt[], round: number): StepAttempt[] {
  const asked = attempts.filter((it) => it.round === round && it.job && it.seat.startsWith('review'));
  return [...new Map(asked.map((it) => [it.asked, it])).values()].sort((a, b) => a.seat.localeCompare(b.seat));
}

/** Whether a job that its loop has given up on is still what that loop lacks. */
export function acceptsLateResult({ registry }: WorkContext, job: Job): boolean {
  const loop = job.loop === null ? undefined : registry.loops.find(job.loop);
  if (!loop || !isUnfinished(loop) || !(job.state === 'interrupted' || job.cause === 'question')) return false;
  return job.round === loop.rounds.length && !loop.rounds.at(-1)?.outcome;
}

/** Whether a session that has died will be started again without a person. */
export function isRevivedByLoop({ registry }: WorkContext, name: string): boolean {
  const attempt = registry.attempts.latestOfSession(name);
  if (registry.sessions.find(name)?.worker) return true;
  return attempt?.outcome === 'died' && registry.loops.stateOf(attempt.loop) === 'running';
}
