import type { StepAttempt } from '../../../store/attempts.js';
import type { Job } from '../../../store/jobs.js';
import type { LoopCause } from '../../../store/loop-row.js';
import type { Session } from '../../../store/session-row.js';
import type { JobCause } from '../../../store/states.js';

export type SeatState =
  { is: 'done' | 'working' } | { is: 'waiting' | 'needs-person'; cause: LoopCause; reason: string };

export type Health =
  | { is: 'working' }
  /** It is not the agent's fault, or a person has been called. */
  | { is: 'waiting'; cause: LoopCause; reason: string }
  | { is: 'silent' }
  /** The attempt is over. */
  | { is: 'failing'; cause: JobCause; reason: string };

/** Who takes the turns at one seat: a worker, whose sessions mam makes and stops, or a named session, which is the user's. */
export interface Player {
  /** A conversation that has got stuck can be left for a new one. */
  canStartFresh: boolean;
  /** Gives a running session for the next attempt. `recent` are the seat's attempts since a person last let the loop go on. */
  start(recent: StepAttempt[], isFresh: boolean): Promise<Session>;
  /** What follows if a person has stopped its session. Nothing means that it is started again. */
  whileStopped(name: string, last: StepAttempt | undefined): SeatState | undefined;
  /** What keeps the step's time from running, besides an outage of the model. */
  delayOf(session: Session, job: Job): Health | undefined;
  /** Why it gives the attempt up in an outage, unless it waits for the end of that. */
  leaveOutage(
    session: Session,
    cause: LoopCause,
    recent: StepAttempt[],
  ): { cause: JobCause; reason: string } | undefined;
  /** Ends the turn of an attempt that has been given up. */
  abandon(name: string): Promise<void>;
}
