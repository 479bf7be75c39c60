import { branchOf } from '../../git/branch.js';
import type { Changes } from '../../git/git-tree.js';
import { changesBetween, snapshotTree, withoutStoring } from '../../git/git-tree.js';
import { liveSettings } from '../context/adapter-context.js';
import type { Context } from '../context/context.js';
import { forkPointOf, requireCheckout, requireWorkplace } from './find.js';
export interface DiffOptions {
  /** Only the files with their counts, and no patch. */
  stat?: boolean;
}

export interface DiffResult extends Changes {
  name: string;
  branch: string | null;
  /** `null` for a session without a worktree, whose folder is compared with its last commit. */
  base: string | null;
}

/** What a session's worktree changes against its base, uncommitted and untracked files included. */
export async function diff(context: Context, name: string, options: DiffOptions = {}): Promise<DiffResult> {
  const session = context.registry.sessions.get(name);
  const workplace = liveSettings(session).worktree === null ? undefined : await requireWorkplace(context, session);
  const checkout = workplace?.checkout ?? (await requireCheckout(context, session));
  const from = workplace ? await forkPointOf(workplace) : await checkout.idOf('HEAD');
  const { path } = checkout;
  const changes = await withoutStoring(path, context.env, async (env) =>
    changesBetween(path, env, from, await snapshotTree(path, env), options),
  );
  return { name, branch: branchOf(path), base: workplace?.base ?? null, ...changes };
}
