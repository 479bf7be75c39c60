import type { Grants } from '../../platform/sandbox/profile.js';
import type { Envelope } from '../../store/envelopes.js';
import type { Brief, Job } from '../../store/jobs.js';
import type { Attention } from '../../store/session-needs.js';
import type { Incarnation, Session } from '../../store/session-row.js';

/**
 * What sessions may ask about the jobs and loops that they are given, and what they must tell them. The folder `work`
 * provides it, so nothing here can reach those tables. Whoever tells it something is in a transaction.
 */
export interface Workload {
  /** The job that a session is working on. */
  inHandOf(name: string): Job | undefined;
  /** Whether a session's next job must wait, because it has one in hand or because no slot is free. */
  holdsJobsOf(name: string): boolean;
  openFor(name: string): Job[];
  /** For each session with an open job, the one that it works on, or else its oldest. */
  currentBySession(): Map<string, Job>;
  isOpen(job: string): boolean;
  /** Whether a session has handed out jobs of its own, and so ends its turn to wait for their results. */
  awaitsResults(name: string): boolean;
  /** What the end of a launch has cut off, and nobody will offer again unasked. */
  lostIn(launch: Incarnation): string[];
  /** Why a session needs a person, given what its pane shows. A loop can add a reason, or see to one itself. */
  attentionOf(session: Session, shown: Attention | null): Attention | null;
  /** The unfinished loop that has made a branch's worktree for its builder. */
  loopOn(branch: string): string | undefined;
  /** The sandbox of a loop's workers, unless it has none. */
  grantsOf(loop: string): Grants | null;
  /** The commit that a loop's work builds on, whose instructions its workers get. */
  baseOf(loop: string): string | null;
  /** The homes and files of variables that sessions and the workers of running loops have been given. */
  accountFiles(): string[];
  /** Whether a loop has something to do, even if no session runs. */
  needsSupervisor(): boolean;
  /** Throws if a loop relies on this session as it is. */
  refuseIfInLoop(name: string, change: 'reset' | 'move'): void;

  /** The text of a job's envelope as it is at this moment. */
  textToType(envelope: Envelope): string;
  delivered(envelope: Envelope): void;
  notDelivered(envelope: Envelope, reason: string): void;
  /** Someone has cancelled a job's envelope. */
  withdrawn(job: string): void;
  turnEnded(session: Session, said: string): void;
  launchEnded(session: Session, how: 'stopped' | 'died'): void;
  /** The work of `before` goes on in a new launch, with a brief if that is in a fresh conversation. */
  carriedOver(before: Session, session: Session, brief: Brief | undefined): void;
  wasReset(name: string): void;
  /** Gives the ids of the jobs that it has issued, and that others still work on. */
  removed(session: Session, how: 'purged' | 'forgotten'): string[];
}
