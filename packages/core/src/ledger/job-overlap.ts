import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { folderOf } from '../context/adapter-context.js';
import type { Context } from '../context/context.js';
import type { Job, Overlap } from '../registry/jobs.js';
import { isInside } from '../system/paths.js';

const titleLength = 80;

export function titleOf({ text }: Pick<Job, 'text'>): string {
  const letters = [...(text.trim().split('\n', 1)[0] ?? '').slice(0, 2 * titleLength).trim()];
  return letters.length > titleLength ? `${letters.slice(0, titleLength - 1).join('')}…` : letters.join('');
}

/** Resolves the links in as much of a path as exists: a job may be about to create the rest. */
export function realPathOf(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(realPathOf(dirname(path)), basename(path));
}

/** The real paths in which a job may write. */
export function scopeOf(context: Context, { paths, target }: Job): string[] {
  if (paths) return paths.map((path) => realPathOf(resolve(context.paths.workspace, path)));
  const session = target === null ? undefined : context.registry.sessions.find(target);
  return [session ? folderOf(context, session) : context.paths.workspace];
}

/** The other sessions' open jobs that may write where this one does. */
export function overlapsOf(context: Context, job: Job): Overlap[] {
  const own = scopeOf(context, job);
  return context.registry.jobs.open().flatMap((other) => {
    if (other.target === null || other.target === job.target) return [];
    const scope = scopeOf(context, other);
    if (!scope.some((theirs) => own.some((ours) => isInside(theirs, ours) || isInside(ours, theirs)))) return [];
    const agent = context.registry.sessions.find(other.target)?.agent || null;
    return [{ job: other.id, session: other.target, agent, state: other.state, scope, title: titleOf(other) }];
  });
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
