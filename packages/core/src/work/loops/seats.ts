import type { Job } from '../../store/jobs.js';
import type { JobStep, Loop } from '../../store/loop-row.js';
import { isUnfinished } from '../../store/loop-row.js';
import type { Seat, StepAttempt } from '../../store/step-attempts.js';
import { isResult } from '../../store/step-attempts.js';
import type { WorkContext } from '../context.js';

/** A part that an agent plays in a loop's round. */
export interface AgentSeat {
  seat: Seat;
  step: JobStep;
  round: number;
  /** The session or worker that the loop was given for it. */
  name: string;
}

export const reviewSeatsOf = ({ setup }: Loop, round: number): AgentSeat[] =>
  setup.reviewers.map((name, index) => ({ seat: `review${index + 1}`, step: 'review', round, name }));

/** The seats on which the loop's present step waits. */
export function seatsOf(loop: Loop): AgentSeat[] {
  const { step, setup, rounds } = loop;
  if (step === 'plan') return [{ seat: step, step, round: 0, name: setup.planner as string }];
  if (step === 'build') return [{ seat: step, step, round: rounds.length, name: setup.builder }];
  return step === 'review' ? reviewSeatsOf(loop, rounds.length) : [];
}

export const attemptsAt = (attempts: readonly StepAttempt[], at: Pick<AgentSeat, 'round' | 'seat'>) =>
  attempts.filter(({ round, seat }) => round === at.round && seat === at.seat);

/** The attempt that has given a seat its result, if one has. */
export const resultAt = (attempts: readonly StepAttempt[], at: Pick<AgentSeat, 'round' | 'seat'>) =>
  attemptsAt(attempts, at).findLast(({ outcome }) => isResult(outcome));

/** The reviews of a round that have come in. */
export const verdictsIn = (loop: Loop, attempts: readonly StepAttempt[], round: number) =>
  reviewSeatsOf(loop, round).flatMap((seat) => resultAt(attempts, seat) ?? []);

/** Whether a job that its loop has given up on is still what that loop lacks. */
export function acceptsLateResult({ registry }: WorkContext, job: Job): boolean {
  const loop = job.loop === null ? undefined : registry.loops.find(job.loop);
  if (!loop || !isUnfinished(loop) || !(job.state === 'interrupted' || job.cause === 'question')) return false;
  return seatsOf(loop).some(({ round, seat }) => round === job.round && seat === job.seat);
}

/** Whether a session that has died will be started again without a person. */
export function isRevivedByLoop({ registry }: WorkContext, name: string): boolean {
  const attempt = registry.stepAttempts.latestOfSession(name);
  if (registry.sessions.find(name)?.worker) return true;
  return attempt?.outcome === 'died' && registry.loops.stateOf(attempt.loop) === 'running';
}
