import { resolve } from 'node:path';
import { folderOf } from '../../../sessions/context/adapter-context.js';
import type { StepAttempt } from '../../../store/attempts.js';
import type { Job } from '../../../store/jobs.js';
import { isUnfinished } from '../../../store/loop-row.js';
import type { Session } from '../../../store/session-row.js';
import type { WorkContext } from '../../context.js';

/** Why a session may not have a loop's job, if it may not. This also holds for a retry, a hand-over and a fallback. */
export function objectionToRole(context: WorkContext, job: Job, session: Session): string | undefined {
  const { loops, attempts } = context.registry;
  const { name, worker } = session;
  if (worker && worker.loop !== job.loop) return `${name} works only for the loop ${worker.loop}`;
  const loop = job.loop === null ? undefined : loops.find(job.loop);
  if (!loop) return undefined;
  if (!isUnfinished(loop)) return 'that loop has ended';
  const had = attempts.ofLoop(loop.id).filter((attempt) => attempt.session === name);
  const reviewSeats = loop.policy.reviewers.flatMap((reviewer, index) =>
    reviewer === name && !worker ? { seat: `review${index + 1}` as const, round: job.round ?? 0 } : [],
  );
  if (job.step === 'review') {
    if (name === loop.namedBuilder || had.some(({ seat }) => seat === 'build'))
      return `${name} has built in that loop, and a builder is never its own reviewer`;
    const isOtherReview = ({ seat, round }: Pick<StepAttempt, 'seat' | 'round'>) =>
      seat.startsWith('review') && seat !== job.seat && round === job.round;
    return [...reviewSeats, ...had.filter(({ outcome }) => outcome !== 'cancelled')].some(isOtherReview)
      ? `${name} gives another verdict in that round`
      : undefined;
  }
  if (job.step !== 'build') return undefined;
  if (reviewSeats.length > 0 || had.some(({ seat }) => seat.startsWith('review')))
    return `${name} reviews in that loop, and a builder is never its own reviewer`;
  if (loop.state !== 'running') return `that loop does not run, so use \`mam loop continue ${loop.id}\``;
  return folderOf(context, session) === resolve(context.paths.workspace, loop.folder)
    ? undefined
    : `${name} works in another folder than that loop's builder`;
}
