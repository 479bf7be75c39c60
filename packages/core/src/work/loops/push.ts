import { applyChange, commitAsMam, commitAsUser, contains, mergeCommits, treeOf } from '../../git/commits.js';
import { fetchRef, pushLargeFiles, swapRef } from '../../git/remote.js';
import type { Workplace } from '../../sessions/worktrees/find.js';
import { gitIn } from '../../sessions/worktrees/find.js';
import type { PullRequest } from '../../store/forge-row.js';
import type { Loop } from '../../store/loop-row.js';
import type { WorkContext } from '../context.js';
import type { Connection } from '../forge/connect.js';
import { fetchBase } from '../forge/connect.js';
import { rebaseAndSendBack } from './base.js';
import { placeOf } from './folder.js';
import { stopIfProtected } from './landing.js';
import { draftMessage, withReviewers } from './message.js';
import { callPerson, lastRound, requireRunning, save, withRound } from './record.js';

// Gets a round that has passed onto the branch of its pull request. That branch only ever grows.

export interface PullStep {
  context: WorkContext;
  loop: Loop;
  connection: Connection;
}

export const workplaceOf = (context: WorkContext, loop: Loop) => placeOf(context, loop) as Promise<Workplace>;

export const savePull = (context: WorkContext, loop: Loop, changes: Partial<PullRequest>, news?: string) =>
  save(context, loop, { pullRequest: { ...(loop.pullRequest as PullRequest), ...changes } }, news);

/** Puts what a person has pushed into the builder's folder. It is then checked and reviewed like any change. */
export async function takeIn({ context, loop }: PullStep, theirs: string): Promise<Loop> {
  const place = await workplaceOf(context, loop);
  const { git } = place;
  const { from = '', tree = '' } = lastRound(loop);
  const ours = (loop.pullRequest as PullRequest).head;
  // After a forced push, a merge would bring back what they have dropped.
  const combined = (await contains(git, theirs, ours))
    ? await mergeCommits(git, await commitAsMam(git, tree, [ours, from], 'The work so far'), theirs)
    : await applyChange(git, { from: ours, to: theirs }, tree);
  // They may have merged the base in.
  const tip = await git.run('merge-base', await fetchBase(context, loop), theirs, from);
  const outcome = combined.conflicts.length > 0 ? 'conflict' : 'void';
  return rebaseAndSendBack(context, loop, place, { ...combined, tip }, outcome, {}, (saved) =>
    savePull(
      context,
      saved,
      { head: theirs },
      `it takes in ${theirs.slice(0, 12)}, which someone has pushed to its branch`,
    ),
  );
}

/** Sends the loop back if its change conflicts with the base as the forge has it now. */
export async function leaveConflict({ context, loop, connection }: PullStep): Promise<Loop | undefined> {
  const { from = '', tree = '' } = lastRound(loop);
  const tip = await fetchBase(context, loop);
  const combined = await applyChange(connection.git, { from, to: tree }, tip);
  return combined.conflicts.length > 0
    ? rebaseAndSendBack(context, loop, await workplaceOf(context, loop), { ...combined, tip }, 'conflict')
    : undefined;
}

async function commitToPush({ context, loop }: PullStep, head: string | undefined): Promise<string> {
  const { from = '', tree = '', proof } = lastRound(loop);
  const git = gitIn(context);
  const hasBase = head !== undefined && (await contains(git, head, from));
  if (hasBase && tree === (await treeOf(git, head))) return head;
  const message = withReviewers(context, loop, proof?.message ?? draftMessage(loop));
  const isMerge = head !== undefined && !hasBase;
  return commitAsUser(
    git,
    tree,
    [...(head ? [head] : []), ...(hasBase ? [] : [from])],
    isMerge ? `Merge ${loop.setup.worktree?.base}\n\n${message}` : message,
  );
}

/** The commit is on record before it is pushed, so after a kill it is known as mam's own. */
export async function pushRound(step: PullStep): Promise<Loop | undefined> {
  const { context, loop, connection } = step;
  const branch = loop.setup.worktree?.branch;
  const { landing, from = '', proof } = lastRound(loop);
  const ref = `refs/heads/${branch}`;
  const [known, remote] = [loop.pullRequest?.head, await fetchRef(connection.git, ref)];
  if (landing && remote === landing.commit) {
    const first = { number: null, url: null, message: proof?.message ?? draftMessage(loop), handled: [], answered: 0 };
    const pullRequest = { ...first, ...loop.pullRequest, head: remote, seen: undefined };
    const news = remote === known ? undefined : `${remote.slice(0, 12)} is pushed to ${branch}`;
    return save(context, loop, { pullRequest, rounds: withRound(loop, { isPushed: true }) }, news);
  }
  if (remote && remote !== known)
    return known
      ? takeIn(step, remote)
      : callPerson(context, loop, 'pull-request', `origin has a branch ${branch} that mam has not pushed`);
  const stopped = landing ? undefined : ((await stopIfProtected(context, loop)) ?? (await leaveConflict(step)));
  if (stopped) return stopped;
  if (!landing)
    return save(context, loop, {
      rounds: withRound(loop, { landing: { commit: await commitToPush(step, known), onto: known ?? from } }),
    });
  await pushLargeFiles(connection.git, landing.commit);
  requireRunning(context, loop);
  await swapRef(connection.git, ref, remote, landing.commit);
  return loop;
}
