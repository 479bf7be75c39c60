import { stagedChanges } from '../../git/changes.js';
import { commitAsMam, findId, mergeCommits, treeOf } from '../../git/commits.js';
import type { Git } from '../../git/git.js';
import { readable } from '../../git/git.js';
import { currentBranch } from '../../git/repository.js';
import { isWrittenSince, leftOutBy, snapshot, untrackedFilesIn } from '../../git/snapshot.js';
import { submodulesAhead, submodulesWithEdits, undeclaredRepositories } from '../../git/submodules.js';
import { someOf } from '../../platform/quoting.js';
import type { WorktreeRecord } from '../../store/worktrees.js';
import type { Context } from '../context/context.js';
import { baseOf, gitIn, notWorkIn } from './find.js';

/** To git a branch that was squashed or rebased into its base looks unmerged, so this also goes by content. */
async function isMerged(git: Git, head: string, base: string | null): Promise<boolean> {
  const tip = await findId(git, `refs/heads/${base}`);
  const shared = tip && (await git.find('merge-base', tip, head));
  if (!tip || !shared) return false;
  if (shared === head) return true;
  const { tree, conflicts } = await mergeCommits(git, tip, head);
  if (conflicts.length === 0 && tree === (await treeOf(git, tip))) return true;
  // The base may have changed the same lines again since. It then has a commit with the same patch as the whole branch.
  const whole = await commitAsMam(git, `${head}^{tree}`, [shared], 'The whole branch');
  return (await git.run('cherry', tip, whole)).startsWith('-');
}

async function onlyCopyInFolder(
  context: Context,
  git: Git,
  { branch, unlanded }: WorktreeRecord,
): Promise<string | undefined> {
  const notWork = await notWorkIn(context, branch);
  const { changes, strays } = await snapshot(git, { from: 'HEAD', ...notWork });
  const untracked = await untrackedFilesIn(git, { ignored: false });
  const isLeftOut = leftOutBy(notWork);
  const nested = [
    ...(await undeclaredRepositories(git)),
    ...untracked.filter((path) => path.endsWith('/') && !isLeftOut(path)).map(readable),
  ];
  if (nested.length > 0) return `it holds the nested repository ${someOf(nested)}`;
  const changed = new Set([...changes, ...strays, ...(await stagedChanges(git, 'HEAD'))].map(({ path }) => path));
  for (const path of await submodulesWithEdits(git)) changed.add(path);
  const written = unlanded ? untracked.filter((path) => isWrittenSince(git, path, unlanded.since)) : [];
  const ignored = written.map(readable).filter((path) => !changed.has(path));
  const alsoIgnored = ignored.length > 0 ? `the ignored ${someOf(ignored)}, written in the loop ${unlanded?.loop}` : '';
  if (changed.size > 0)
    return `it has uncommitted changes in ${someOf([...changed])}${alsoIgnored && `, and ${alsoIgnored}`}`;
  if (alsoIgnored) return `it holds ${alsoIgnored}`;
  // A submodule's repository is the worktree's own, and goes with it.
  const [submodule] = await submodulesAhead(git, '--all');
  return submodule && `its submodule ${submodule} has commits that are on no remote`;
}

/** Says what a worktree and its branch hold that exists nowhere else, if they hold anything. */
export async function onlyCopyIn(
  context: Context,
  record: WorktreeRecord,
  path: string | undefined,
  { keepsBranch = false } = {},
): Promise<string | undefined> {
  const { branch, state, made } = record;
  const git = gitIn(context, path);
  const inFolder = path && (await onlyCopyInFolder(context, git, record));
  if (inFolder) return inFolder;
  // A branch that has only just been checked out holds nothing that came from a session.
  if (state === 'preparing' && made !== 'both') return undefined;
  if (keepsBranch && (!path || (await currentBranch(git)) === branch)) return undefined;
  const base = await baseOf(context, record);
  const tips = {
    [branch]: await findId(git, `refs/heads/${branch}`),
    'its checkout': path && (await findId(git, 'HEAD')),
  };
  for (const [name, tip] of Object.entries(tips))
    if (tip && !(await isMerged(git, tip, base)))
      return `${name} has commits that are not in ${base ?? 'a base branch'}`;
  return undefined;
}
