import { resolve } from 'node:path';
import { folderOf } from '../../sessions/context/adapter-context.js';
import type { Job } from '../../store/jobs.js';
import type { JobStep } from '../../store/loops.js';
import type { Session } from '../../store/session-row.js';
import type { WorkContext } from '../context.js';
/** Why a session may not have a loop's job, if it may not. This also holds for a retry, a hand-over and a fallback. */
export function objectionToRole(context: WorkContext, job: Job, session: Session): string | undefined {
  const loop = job.loop === null ? undefined : context.registry.loops.find(job.loop);
  if (!loop) return undefined;
  const { name } = session;
  const { builder, reviewers, folder } = loop.setup;
  const hasHad = (step: JobStep) =>
    context.registry.jobs
      .ofLoop(loop.id)
      .some(
        (other) =>
          other.step === step &&
          [other.target, ...other.earlierAttempts.map((attempt) => attempt.session)].includes(name),
      );
  if (job.step === 'review' && (name === builder || hasHad('build')))
    return `${name} has built in that loop, and a builder is never its own reviewer`;
  if (job.step !== 'build') return undefined;
  if (reviewers.includes(name) || hasHad('review'))
    return `${name} reviews in that loop, and a builder is never its own reviewer`;
  return folderOf(context, session) === resolve(context.paths.workspace, folder)
    ? undefined
    : `${name} works in another folder than that loop's builder`;
}
