import { applyChange, commitAsMam, commitAsUser, contains, mergeCommits, treeOf } from '../../../git/commits.js';
import { fetchRef } from '../../../git/remote.js';
import type { PullRequest } from '../../../store/forge-row.js';
import type { Loop } from '../../../store/loop-row.js';
import { lastRound } from '../../../store/loop-row.js';
import type { WorkContext } from '../../context.js';
import type { Connection } from '../../forge/connect.js';
import { fetchBase } from '../../forge/connect.js';
import type { LoopRecord } from '../engine/evidence.js';
import { logLoopStep } from '../engine/queue.js';
import { callPerson, save, withRound } from '../engine/record.js';
import { combine, moveOnto } from '../folders/base.js';
import { stopIfWithdrawn } from '../issues/claims.js';
import { hasLostDependency } from '../landed.js';
import { messageFor, pushBranch } from './publish.js';

// Gets a round that has passed onto the branch of its pull request. That branch only ever grows.

export interface PullStep extends Connection {
  context: WorkContext;
  record: LoopRecord;
  loop: Loop;
}

export const withPull = ({ pullRequest }: Loop, changes: Partial<PullRequest>) => ({
  pullRequest: { ...(pullRequest as PullRequest), ...changes },
});

/** A forge knows a pull request by its branch, so one that follows a merged one needs another. */
const branchOf = ({ pullRequest, branch, rounds }: Loop) =>
  pullRequest?.branch ?? (rounds.some(({ pushed }) => pushed) ? `${branch}-${rounds.length}` : (branch as string));

/** Puts what a person has pushed into the builder's folder. It is then checked and reviewed like any change. */
export async function takeIn({ context, loop, git }: PullStep, theirs: string): Promise<Loop> {
  const { from = '', tree = '' } = lastRound(loop);
  const ours = (loop.pullRequest as PullRequest).head;
  // After a forced push, a merge would bring back what they have dropped.
  const combined = (await contains(git, theirs, ours))
    ? await mergeCommits(git, await commitAsMam(git, tree, [ours, from], 'The work so far'), theirs)
    : await applyChange(git, { from: ours, to: theirs }, tree);
  // They may have merged the base in.
  const tip = await git.run('merge-base', await fetchBase(context, loop), theirs, from);
  logLoopStep(context, loop, `it takes in ${theirs.slice(0, 12)}, which someone has pushed to its branch`);
  return moveOnto(context, loop, { ...combined, tip }, 'void', withPull(loop, { head: theirs }));
}

/** Moves the work onto the base as the forge has it now, if it conflicts with that or lies on commits that the forge lacks. */
export async function leaveConflict({ context, loop, git }: PullStep): Promise<Loop | undefined> {
  const change = await combine(context, loop, await fetchBase(context, loop));
  const fits = change.conflicts.length === 0 && (await contains(git, change.tip, lastRound(loop).from as string));
  return fits ? undefined : moveOnto(context, loop, change, 'void');
}

async function commitToPush({ context, record, loop, git }: PullStep, head: string | undefined): Promise<string> {
  const { from = '', tree = '' } = lastRound(loop);
  const hasBase = head !== undefined && (await contains(git, head, from));
  if (hasBase && tree === (await treeOf(git, head))) return head;
  const message = await messageFor(context, record, tree);
  const isMerge = head !== undefined && !hasBase;
  const parents = [...(head ? [head] : []), ...(hasBase ? [] : [from])];
  return commitAsUser(git, tree, parents, isMerge ? `Merge ${loop.policy.base}\n\n${message}` : message);
}

/** Records whether the push that was begun has arrived. */
export async function settlePush({ context, loop, git }: PullStep, commit: string): Promise<Loop> {
  const { loops } = context.registry;
  const branch = branchOf(loop);
  if ((await fetchRef(git, `refs/heads/${branch}`)) !== commit) return loops.update(loop.id, { publishing: null });
  const first = { branch, number: null, url: null, handled: [], answered: loop.rounds.length };
  const pullRequest = { ...first, ...loop.pullRequest, head: commit, seen: undefined };
  const news = commit === loop.pullRequest?.head ? undefined : `${commit.slice(0, 12)} is pushed to ${branch}`;
  return save(context, loop, { pullRequest, publishing: null, rounds: withRound(loop, { pushed: commit }) }, news);
}

export async function pushRound(step: PullStep): Promise<Loop> {
  const { context, loop, git } = step;
  const ref = `refs/heads/${branchOf(loop)}`;
  const [known, remote] = [loop.pullRequest?.head, await fetchRef(git, ref)];
  if (remote && remote !== known)
    return known
      ? takeIn(step, remote)
      : callPerson(context, loop, 'pull-request', `origin has a branch ${branchOf(loop)} that mam has not pushed`);
  const stopped = (await stopIfWithdrawn(context, loop)) ?? (await leaveConflict(step));
  if (!stopped && !(await hasLostDependency(context, loop)))
    await pushBranch(context, loop, git, ref, remote, await commitToPush(step, known));
  return loop;
}
