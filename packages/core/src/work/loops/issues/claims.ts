import { commitAsMam } from '../../../git/commits.js';
import type { Git } from '../../../git/git.js';
import { swapRef } from '../../../git/push.js';
import { fetchRef } from '../../../git/remote.js';
import { dayMs } from '../../../platform/clock.js';
import { parseJson } from '../../../platform/files.js';
import type { ClaimState } from '../../../store/forge-row.js';
import type { Loop } from '../../../store/loop-row.js';
import { isUnfinished } from '../../../store/loop-row.js';
import type { WorkContext } from '../../context.js';
import { isSameLabel } from '../../forge/common.js';
import { connectionOf } from '../../forge/connect.js';
import type { Forge } from '../../forge/forge.js';
import { pollMsAfter } from '../../forge/pace.js';
import { endLoop } from '../engine/outcomes.js';
import { logLoopStep, requeue } from '../engine/queue.js';
import { callPerson, wait, whileCurrent } from '../engine/record.js';
import { issueNumberOf } from '../gates/message.js';

// A claim on an issue is a ref on the forge. A push that names the commit which it replaces is atomic there, so of
// several machines only one gets it.

/** How long a claim holds without being renewed. Work that waits may have no monitor to do that. */
const lifeMs: Record<ClaimState, number> = {
  working: 3600_000,
  resting: 7 * dayMs,
  held: 7 * dayMs,
  done: Number.POSITIVE_INFINITY,
};
export const renewalMs = 10 * 60_000;

interface Claim {
  loop: string;
  state: ClaimState;
  at: number;
}

export function claimStateOf({ state, isPersonTold, pullRequest }: Loop): ClaimState | undefined {
  if (state === 'cancelled') return undefined;
  if (state === 'passed') return 'done';
  if (state === 'needs-person' || isPersonTold) return 'held';
  // An open pull request outlasts a machine that is switched off.
  return state === 'queued' || pullRequest ? 'resting' : 'working';
}

const refOf = (loop: Loop) => `refs/mam/claims/${issueNumberOf(loop)}`;

async function readClaim(git: Git, loop: Loop) {
  const commit = await fetchRef(git, refOf(loop));
  const said =
    commit && parseJson<Claim>(await git.run('show', '--no-patch', '--no-show-signature', '--format=%b', commit));
  return commit ? { state: 'working' as const, at: 0, ...said, commit } : undefined;
}

async function swapClaim(
  context: WorkContext,
  git: Git,
  loop: Loop,
  from: string | undefined,
  state: ClaimState,
): Promise<boolean> {
  const claim: Claim = { loop: loop.id, state, at: context.clock.now() };
  const commit = await commitAsMam(git, await git.run('mktree'), [], `A claim of mam\n\n${JSON.stringify(claim)}`);
  if (!(await swapRef(git, refOf(loop), from, commit))) return false;
  const { loops } = context.registry;
  context.registry.transaction(() => {
    const { issue, forgeAt } = loops.get(loop.id);
    loops.update(loop.id, {
      issue: { ...issue, claim: { commit, state, at: claim.at } },
      forgeAt: forgeAt ?? claim.at + renewalMs,
    });
  });
  return true;
}

const end = (context: WorkContext, loop: Loop, ending: Parameters<typeof endLoop>[2], reason: string) =>
  void whileCurrent(context, loop, () => endLoop(context, loop, ending, reason));

/** How a loop's issue has been taken back, if it has. */
async function withdrawalOf(forge: Forge, loop: Loop): Promise<string | undefined> {
  const { isOpen, labels } = await forge.issue(issueNumberOf(loop) as number);
  const label = loop.source?.kind === 'label' ? loop.source.label : '';
  if (!isOpen) return 'its issue is closed';
  return labels.some((it) => isSameLabel(it, label)) ? undefined : 'its issue has lost its label';
}

/** Stops a loop that has begun, if its issue has been taken back since. */
export async function stopIfWithdrawn(context: WorkContext, loop: Loop): Promise<Loop | undefined> {
  const isOverruled = loop.revisions.some(({ kind, detail }) => kind === 'continue' && detail === 'withdrawn');
  // An earlier pull request of its own has closed the issue.
  const isFollowUp = loop.pullRequest
    ? loop.pullRequest.branch !== loop.branch
    : loop.rounds.some(({ pushed }) => pushed);
  if (loop.source?.kind !== 'label' || isOverruled || isFollowUp) return undefined;
  const withdrawal = await withdrawalOf((await connectionOf(context, loop)).forge, loop);
  return withdrawal === undefined ? undefined : callPerson(context, loop, 'withdrawn', withdrawal);
}

/** Gives the loop once it has its issue to itself. Otherwise it waits for the machine that has, or ends. */
export async function claimIssue(context: WorkContext, loop: Loop): Promise<Loop | undefined> {
  if (loop.hasBegun)
    return (await keepClaim(context, loop, claimStateOf(loop))) ? context.registry.loops.get(loop.id) : undefined;
  const { forge, git } = await connectionOf(context, loop);
  const [held, now] = [await readClaim(git, loop), context.clock.now()];
  const isOthers = held !== undefined && held.loop !== loop.id;
  const isAlive = isOthers && now - (held.at ?? 0) < lifeMs[held.state ?? 'working'];
  if (isOthers && held.state === 'done')
    return end(
      context,
      loop,
      { state: 'passed', outcome: 'elsewhere' },
      `the loop ${held.loop} of another clone has done it`,
    );
  if (isAlive) {
    const reason = `the loop ${held.loop} of another clone has its issue${held.state === 'held' ? ', and waits for a person' : ''}`;
    return wait(context, loop, 'claimed', reason, pollMsAfter(now - (loop.waitingSince ?? now)), held.state === 'held');
  }
  // It has given up its place while it waited.
  if (loop.cause === 'claimed')
    return void whileCurrent(context, loop, () => requeue(context, loop, 'the claim on its issue has ended'));
  const withdrawal = await withdrawalOf(forge, loop);
  if (withdrawal) return end(context, loop, { state: 'cancelled' }, withdrawal);
  if (!(await swapClaim(context, git, loop, held?.commit, 'working'))) return claimIssue(context, loop);
  if (isOthers) logLoopStep(context, loop, `it takes over the issue, which the loop ${held.loop} has abandoned`);
  return context.registry.loops.get(loop.id);
}

/** Says on the forge that the loop still has its issue, or gives that up. If another has taken it over, the loop is cancelled. */
export async function keepClaim(context: WorkContext, loop: Loop, state: ClaimState | undefined): Promise<boolean> {
  const { registry, clock } = context;
  const claim = loop.issue?.claim;
  if (!claim) return true;
  if (claim.state === state && clock.now() - claim.at < renewalMs) return true;
  const { git } = await connectionOf(context, loop);
  const held = await readClaim(git, loop);
  const isOurs = !held || held.loop === loop.id;
  if (isOurs && state)
    return (await swapClaim(context, git, loop, held?.commit, state)) || keepClaim(context, loop, state);
  if (isOurs && held) await swapRef(git, refOf(loop), held.commit, undefined);
  registry.transaction(() => {
    const now = registry.loops.update(loop.id, { issue: null });
    if (isUnfinished(now))
      endLoop(context, now, { state: 'cancelled' }, `the loop ${held?.loop} of another clone has taken over its issue`);
  });
  return isOurs;
}
