import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { isInside } from '../../platform/paths.js';
import { titleOf } from '../../platform/quoting.js';
import { folderOf } from '../../sessions/context/adapter-context.js';
import type { Job, Overlap } from '../../store/jobs.js';
import type { WorkContext } from '../context.js';

/** Each job stores its overlaps and tells them to its agent, so a long backlog must not all be named. */
const maxQueuedOverlaps = 50;

/** Resolves the links in as much of a path as exists: a job may be about to create the rest. */
export function realPathOf(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : join(realPathOf(dirname(path)), basename(path));
}

/** The real paths in which a job may write. */
export function scopeOf(context: WorkContext, { paths, target }: Job): string[] {
  if (paths) return paths.map((path) => realPathOf(resolve(context.paths.workspace, path)));
  const session = target === null ? undefined : context.registry.sessions.find(target);
  return [session ? folderOf(context, session) : context.paths.workspace];
}

/** The other sessions' open jobs that may write where this one does. */
export function overlapsOf(context: WorkContext, job: Job): Overlap[] {
  const own = scopeOf(context, job);
  const overlaps: Overlap[] = [];
  if (own.length === 0) return overlaps;
  for (const other of context.registry.jobs.openForOthers(job.target)) {
    const { id, state, target: session } = other;
    // A job that is being worked on is always named.
    if (session === null || (state === 'queued' && overlaps.length >= maxQueuedOverlaps)) continue;
    const scope = scopeOf(context, other);
    if (!scope.some((theirs) => own.some((ours) => isInside(theirs, ours) || isInside(ours, theirs)))) continue;
    const agent = context.registry.sessions.find(session)?.agent || null;
    overlaps.push({ job: id, session, agent, state, scope, title: titleOf(other) });
  }
  return overlaps;
}

export function disclosureText(overlaps: readonly Overlap[]): string {
  return [
    'Others are working in the same files:',
    ...overlaps.map(
      ({ session, agent, state, scope, title }) =>
        `- ${session} (${agent ?? 'outside chat'}, ${state}) in ${scope.join(', ')}: ${title}`,
    ),
    'Leave their changes alone: do not revert, stash, reset, clean or commit them. Stage only your own files, by explicit path.',
    'Ask with `mam send NAME TEXT` before you touch a file that another is changing.',
  ].join('\n');
}
