import type { Changes, Comparison } from '../../git/changes.js';
import { describeChanges, streamPatch } from '../../git/changes.js';
import type { Git } from '../../git/git.js';
import { currentBranch } from '../../git/repository.js';
import { describeStray, snapshot, withoutStoring } from '../../git/snapshot.js';
import { collect } from '../../platform/collect.js';
import { liveSettings } from '../context/adapter-context.js';
import type { Context } from '../context/context.js';
import { forkPointOf, notWorkIn, requireCheckout, requireWorkplace } from './find.js';

export interface DiffOptions {
  /** Only the files with their counts, and no patch. */
  stat?: boolean;
  /** Only these files and folders, from the top of the repository. */
  paths?: string[];
}

export interface DiffResult extends Changes {
  name: string;
  branch: string | null;
  /** `null` for a session without a worktree, whose folder is compared with its last commit. */
  base: string | null;
}

/** Compares a session's folder with its base, uncommitted and untracked files included, and gives what `read` makes of that. */
async function* compare<T>(
  context: Context,
  name: string,
  paths: string[] | undefined,
  read: (git: Git, comparison: Comparison, base: string | null) => AsyncIterable<T>,
): AsyncGenerator<T> {
  const session = context.registry.sessions.get(name);
  const workplace = liveSettings(session).worktree === null ? undefined : await requireWorkplace(context, session);
  const from = workplace ? await forkPointOf(workplace) : 'HEAD';
  const notWork = workplace && (await notWorkIn(context, workplace.branch));
  yield* withoutStoring(workplace?.git ?? (await requireCheckout(context, session)), async function* (git) {
    const { tree, strays } = await snapshot(git, { from, ...notWork });
    for (const stray of strays) context.warn(`Left out: ${describeStray(stray)}.`);
    yield* read(git, { from, to: tree, paths }, workplace?.base ?? null);
  });
}

export async function diff(context: Context, name: string, options: DiffOptions = {}): Promise<DiffResult> {
  const [result] = await collect(
    compare(context, name, options.paths, async function* (git, comparison, base) {
      yield {
        name,
        branch: (await currentBranch(git)) ?? null,
        base,
        ...(await describeChanges(git, comparison, options)),
      };
    }),
  );
  return result as DiffResult;
}

export const streamDiff = (context: Context, name: string, { paths }: DiffOptions = {}): AsyncIterable<Buffer> =>
  compare(context, name, paths, streamPatch);
