import { commitAsMam, findId } from '../../git/commits.js';
import { GitError } from '../../git/git.js';
import { MamError, messageOf } from '../../platform/errors.js';
import { titleOf } from '../../platform/quoting.js';
import { closePrivateFolders } from '../../platform/sandbox/private-folders.js';
import { tenantOfLoop } from '../../sessions/context/confinement.js';
import { endTurn } from '../../sessions/delivery/interrupt.js';
import { endCommandsSince } from '../../sessions/observe/commands.js';
import { isHostOutOfReach } from '../../sessions/observe/presence.js';
import { tidyCleanCheckouts } from '../../sessions/worktrees/clean-checkouts.js';
import type { Workplace } from '../../sessions/worktrees/find.js';
import { forkPointOf, gitIn, worktreeOf } from '../../sessions/worktrees/find.js';
import { withBranch } from '../../sessions/worktrees/locks.js';
import { endLeftovers } from '../../sessions/worktrees/operator-command.js';
import { purposeOfSetup } from '../../sessions/worktrees/prepare.js';
import { removeIfSpare } from '../../sessions/worktrees/remove.js';
import type { Loop } from '../../store/loop-row.js';
import type { WorkContext } from '../context.js';
import { purposeOfCheck } from './check.js';
import { keepTree, placeOf, replaceFolder } from './folder.js';
import { admit, logLoopStep } from './queue.js';
import { maxRetries } from './record.js';
import { removeCheckouts, stopWorkers } from './workers.js';

// What follows once a loop has stopped running. Each part can be repeated.

/** Ends what a named builder has left running since it got its latest job. */
export async function endCommandsOfBuilder(context: WorkContext, { id, namedBuilder }: Loop): Promise<void> {
  const { stepAttempts, sessions } = context.registry;
  const attempt = stepAttempts.ofLoop(id).findLast(({ seat, session }) => seat === 'build' && session);
  const session = namedBuilder === null ? undefined : sessions.find(attempt?.session ?? '');
  const before = attempt?.watch.processesBefore;
  if (session && before) await endCommandsSince(context, session, before);
}

/** Ends the turns of named sessions that were at a cancelled loop's jobs. */
async function interruptMembers(context: WorkContext, loop: Loop): Promise<void> {
  const { stepAttempts, sessions, envelopes } = context.registry;
  for (const { outcome, session: name, job, seat } of stepAttempts.ofLoop(loop.id)) {
    const session = sessions.find(name ?? '');
    if (outcome !== 'cancelled' || session?.status !== 'running' || session.worker) continue;
    // It may have gone on to something else since.
    if (envelopes.lastTyped(session.name)?.job !== job) continue;
    await endTurn(context, session.name).catch((error) => logLoopStep(context, loop, messageOf(error)));
    if (seat === 'build') await endCommandsOfBuilder(context, loop);
  }
}

/** Commits what a worker's folder holds on its branch. */
async function commitOnBranch(context: WorkContext, loop: Loop, place: Workplace): Promise<void> {
  const from = await forkPointOf(place, loop.known.from);
  const { tree: judged, landing } = loop.rounds.at(-1) ?? {};
  await replaceFolder(context, loop, place, from, async ({ tree, changes }) => {
    await keepTree(loop, place, tree);
    const isKept = loop.outcome === 'kept' && tree === judged;
    const unfinished = async () =>
      changes.length > 0
        ? commitAsMam(place.git, tree, [from], `Unfinished: ${titleOf(loop)}\n\nLoop: ${loop.id}`)
        : from;
    return { tree, head: { branch: place.branch, commit: (isKept && landing?.commit) || (await unfinished()) } };
  });
}

async function putWorktreeAway(context: WorkContext, loop: Loop, branch: string): Promise<void> {
  const { worktrees } = context.registry;
  const { state, outcome, known } = loop;
  const record = worktrees.find(branch);
  if (!record) return;
  const hasWork = outcome !== 'merged' && !known.isDiscarded && loop.hasBegun === 1;
  if (hasWork && (await worktreeOf(context, branch)))
    await commitOnBranch(context, loop, (await placeOf(context, loop)) as Workplace);
  if (state === 'needs-person') return endLeftovers(context, purposeOfSetup(branch));
  // The check has passed without the ignored files.
  if (outcome === 'kept') worktrees.save({ ...record, unlanded: null });
  const isEmpty = hasWork && (await findId(gitIn(context), `refs/heads/${branch}`)) === known.from;
  const keepsBranch = hasWork && !isEmpty;
  const { path, stays } = await withBranch(context, branch, undefined, () =>
    removeIfSpare(context, branch, { discard: known.isDiscarded, keepsBranch: keepsBranch || loop.setup.pr }),
  );
  // The commits of the forge's base may not be on any local branch, and would pass for work.
  if (loop.setup.pr && !keepsBranch && !stays) await discardBranch(context, branch);
  if (stays)
    logLoopStep(
      context,
      loop,
      `the worktree ${path} stays, because ${stays}. \`mam loop cancel ${loop.id} --discard\` removes it`,
    );
}

/** A kept branch has no worktree any more. */
async function discardBranch(context: WorkContext, branch: string): Promise<void> {
  const git = gitIn(context);
  if (await findId(git, `refs/heads/${branch}`)) await git.run('branch', '--delete', '--force', branch);
}

async function tick(context: WorkContext, loop: Loop): Promise<void> {
  try {
    (await import('../backlog/sources.js')).markDone(context, loop);
  } catch (error) {
    logLoopStep(context, loop, `its task could not be ticked: ${messageOf(error)}`);
  }
}

async function putAway(context: WorkContext, loop: Loop): Promise<void> {
  const { worktree } = loop.setup;
  if (loop.outcome === 'merged' && loop.source && 'path' in loop.source) await tick(context, loop);
  await stopWorkers(context, loop);
  if (loop.state === 'cancelled') {
    await interruptMembers(context, loop);
    await Promise.all([endLeftovers(context, purposeOfCheck(loop)), tidyCleanCheckouts(context)]);
  }
  await removeCheckouts(context, loop);
  await closePrivateFolders(context.env, tenantOfLoop(context, loop.id));
  if (!worktree || loop.namedBuilder) return;
  await putWorktreeAway(context, loop, worktree.branch);
  if (loop.known.isDiscarded) await discardBranch(context, worktree.branch);
}

/** Stops a loop's workers and puts its work away. What cannot be done is logged, and stays as it is. */
export async function tidy(context: WorkContext, loop: Loop): Promise<void> {
  const { loops, stepAttempts } = context.registry;
  try {
    await putAway(context, loop);
  } catch (error) {
    if (context.signal?.aborted) return;
    if (
      loop.retries < maxRetries &&
      ((error instanceof GitError && error.isPassing) || isHostOutOfReach(MamError.from(error)))
    )
      return void loops.update(loop.id, { retries: loop.retries + 1 });
    logLoopStep(context, loop, `it could not be tidied away: ${messageOf(error)}`);
  }
  context.registry.transaction(() => {
    const now = loops.get(loop.id);
    if (now.state !== loop.state || now.known.isDiscarded !== loop.known.isDiscarded) return;
    for (const attempt of stepAttempts.ofLoop(loop.id))
      if (attempt.outcome === null && !attempt.job) stepAttempts.end(attempt, 'cancelled');
    loops.update(loop.id, { isTidy: 1 });
    admit(context);
  });
}
