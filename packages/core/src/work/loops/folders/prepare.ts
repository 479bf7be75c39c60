import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { applyChange, commitAsMam, contains, findId, mergeCommits, treeOf } from '../../../git/commits.js';
import { rawOf } from '../../../git/git.js';
import { moveOut } from '../../../git/in-the-way.js';
import { keepOnRef } from '../../../git/refs.js';
import { MamError } from '../../../platform/errors.js';
import type { Paths } from '../../../platform/paths.js';
import { someOf } from '../../../platform/quoting.js';
import { withWorktree } from '../../../sessions/worktrees/add.js';
import type { Workplace } from '../../../sessions/worktrees/find.js';
import { forkPointOf, gitIn, recordOf } from '../../../sessions/worktrees/find.js';
import type { Loop, Round, Work, Worker } from '../../../store/loop-row.js';
import { lastRound, workerNamed } from '../../../store/loop-row.js';
import type { LoopChanges } from '../../../store/loops.js';
import type { WorkContext } from '../../context.js';
import { confinementOfSetup } from '../confinement.js';
import { setbacks } from '../engine/decide.js';
import { logLoopStep } from '../engine/queue.js';
import { save, sendBack, whileCurrent, withRound } from '../engine/record.js';
import { withCheckSlot } from '../gates/check-slots.js';
import { claimIssue } from '../issues/claims.js';
import { hasLostDependency } from '../landed.js';
import { latestOfBase } from './base.js';
import { commitsIn, ignoredWorkIn, keepTree, placeOf, readFolder, replaceFolder, workplaceOf } from './folder.js';

const asideOf = (paths: Paths, loop: string) => join(paths.setAside, loop);
const asideRefOf = (loop: string) => `refs/mam/set-aside/${loop}`;

/** Takes what an earlier loop has left unmerged out of the worktree, so that it cannot land under this task's name. */
async function setAside(
  context: WorkContext,
  loop: Loop,
  place: Workplace,
  earlier: string,
  tip: string,
): Promise<string | undefined> {
  const { git, branch } = place;
  const from = await forkPointOf(place, context.registry.loops.find(earlier)?.work.from);
  const ref = asideRefOf(earlier);
  const places: string[] = [];
  await replaceFolder(context, loop, place, from, async ({ tree, strays }) => {
    const commits = await commitsIn(place);
    const isInBase = (await Promise.all(commits.map((commit) => contains(git, tip, commit)))).every(Boolean);
    // A ref from an earlier time must not pass for the work as it is now.
    if (!isInBase || tree !== (await treeOf(git, from)) || (await findId(git, ref)))
      await keepOnRef(git, ref, tree, commits, `What the loop ${earlier} has left`);
    const files = new Set([...strays.map(({ path }) => rawOf(path)), ...(await ignoredWorkIn(context, place))]);
    const folder = asideOf(context.paths, earlier);
    moveOut(git.path, [...files], folder);
    if (await findId(git, ref)) places.push(`on ${ref}`);
    if (existsSync(folder)) places.push(`in ${folder}`);
    return { tree: await treeOf(git, tip), head: { branch, commit: tip } };
  });
  return places.length > 0
    ? `what the loop ${earlier} has left unmerged is set aside ${places.join(' and ')}`
    : undefined;
}

/** A worktree that holds no work starts the task from the base's latest commit, which spares a conflict later. */
async function followBase(context: WorkContext, loop: Loop, place: Workplace, tip: string): Promise<void> {
  const { git, branch } = place;
  const commits = await commitsIn(place);
  const [head] = commits;
  if (!head || head === tip || commits.some((commit) => commit !== head) || !(await contains(git, tip, head))) return;
  await replaceFolder(context, loop, place, head, async ({ tree, changes }) =>
    changes.length > 0 ? { tree } : { tree: await treeOf(git, tip), head: { branch, commit: tip } },
  );
}

/** Brings back a loop's own work, which a later loop in the same worktree has set aside. */
async function takeBack(context: WorkContext, loop: Loop, place: Workplace): Promise<void> {
  const { git, branch } = place;
  const from = loop.work.from as string;
  const kept = await findId(git, asideRefOf(loop.id));
  const tree = await treeOf(git, kept ?? from);
  await replaceFolder(context, loop, place, 'HEAD', async (found) => {
    await keepTree(loop, place, found.tree);
    return { tree, head: { branch, commit: from } };
  });
  const folder = asideOf(context.paths, loop.id);
  if (existsSync(folder)) cpSync(folder, git.path, { recursive: true, verbatimSymlinks: true });
}

/** The commit that a new loop builds on: the base's latest, with the work of the loops before it that was not merged. */
async function startingPointOf(context: WorkContext, loop: Loop): Promise<string> {
  const git = gitIn(context);
  let start = await latestOfBase(context, loop);
  for (const { id, outcome, result } of loop.after.map((it) => context.registry.loops.get(it))) {
    const commit = outcome === 'kept' && result;
    if (!commit || (await contains(git, start, commit))) continue;
    const { tree, conflicts } = await mergeCommits(git, start, commit);
    if (conflicts.length > 0)
      throw new MamError(
        'refused',
        `The work of ${id} conflicts in ${someOf(conflicts)}.`,
        'Merge it by hand, and start this loop anew.',
      );
    start = (await contains(git, commit, start))
      ? commit
      : await commitAsMam(git, tree, [start, commit], `Merge the loop ${id}`);
  }
  return start;
}

/** Makes a named builder's worktree ready, and gives the commit that its work is measured from. */
async function prepareNamedWorktree(context: WorkContext, loop: Loop, place: Workplace): Promise<string> {
  const earlier = recordOf(context, place.branch).unlanded?.loop;
  if (earlier === loop.id) return forkPointOf(place, loop.work.from);
  const start = await startingPointOf(context, loop);
  const news = earlier && (await setAside(context, loop, place, earlier, start));
  if (news) logLoopStep(context, loop, news);
  if (news) context.warn(`In ${place.git.path}, ${news}.`);
  if (loop.hasBegun) await takeBack(context, loop, place);
  else if (!earlier) await followBase(context, loop, place, start);
  return forkPointOf(place, loop.work.from ?? start);
}

/** Makes a worker's worktree at `commit`, and runs the setup there, unless those are done. A revert needs no setup until it needs a builder. */
export async function furnishWorktree(
  context: WorkContext,
  loop: Loop,
  commit: string,
  isForBuilder: boolean,
): Promise<void> {
  const { id, policy } = loop;
  const { settings } = workerNamed(policy, policy.builder) as Worker;
  const [branch, setup] = [loop.branch as string, isForBuilder ? (settings.setup ?? policy.setup) : null];
  const isDue = setup !== null && !context.registry.worktrees.find(branch)?.setups.includes(setup);
  if (!isDue && loop.isPrepared) return;
  const request = {
    ...{
      branch,
      session: { name: `${id}-build`, settings: { ...settings, setup } },
      origin: { commit, base: policy.base },
    },
    ...{ timeout: policy.checkTimeout, confinement: confinementOfSetup(context, loop) },
  };
  const make = () => withWorktree(context, request, async () => undefined);
  await (isDue ? withCheckSlot(context, loop, 'setup', make) : make());
}

async function prepareOwnWorktree(context: WorkContext, loop: Loop): Promise<string> {
  const commit = loop.work.from ?? (await startingPointOf(context, loop));
  await furnishWorktree(context, loop, commit, !loop.undoes && !loop.hasBegun);
  return forkPointOf(await workplaceOf(context, loop), commit);
}

async function prepareFolder(context: WorkContext, loop: Loop): Promise<Work> {
  if (loop.hasBegun) return loop.work;
  const place = await placeOf(context, loop);
  const { tree, strays } = await readFolder(context, loop, place, 'HEAD');
  await keepTree(loop, place, tree);
  // What lay there before is not the builder's doing.
  return { origin: tree, from: tree, made: Object.fromEntries(strays.map(({ path }) => [path, null])) };
}

/** Makes a worktree ready, and gives what is then known of it. */
async function prepareWorktree(context: WorkContext, loop: Loop, branch: string): Promise<Work> {
  const began = Date.now();
  const from = await (loop.namedBuilder
    ? prepareNamedWorktree(context, loop, await workplaceOf(context, loop))
    : prepareOwnWorktree(context, loop));
  const record = recordOf(context, branch);
  // Files that have just been taken back are its work too.
  const since = record.unlanded?.loop === loop.id ? record.unlanded.since : loop.hasBegun ? began : Date.now();
  context.registry.worktrees.save({ ...record, base: loop.policy.base, unlanded: { loop: loop.id, since } });
  return { origin: from, ...loop.work, from };
}

/** Puts the reverse of a landed change in the folder, as the first round. */
async function startWithRevert(context: WorkContext, loop: Loop, undone: Loop): Promise<LoopChanges> {
  const [place, { from = '', tree = '' }] = [await workplaceOf(context, loop), lastRound(undone)];
  const start = loop.work.from as string;
  const reverse = await applyChange(place.git, { from: tree, to: from }, start);
  await replaceFolder(context, loop, place, start, async () => reverse);
  const { conflicts } = reverse;
  const round: Round = {
    revision: 0,
    hasNoBuild: true,
    ...(conflicts.length > 0 && { outcome: 'conflict', conflicts }),
  };
  // The builder has all its rounds, if it is needed.
  return { rounds: [round], maxRounds: loop.maxRounds + 1 };
}

/** What a person has changed in the folder since the loop stopped. */
async function handEditIn(context: WorkContext, loop: Loop): Promise<Round['handEdit']> {
  const { from = '', tree: before } = loop.work;
  if (!before || loop.rounds.length === 0) return undefined;
  const place = await placeOf(context, loop);
  const { tree } = await readFolder(context, loop, place, from);
  if (tree === before) return undefined;
  await keepTree(loop, place, tree);
  return { from: before, to: tree };
}

/** Makes the builder's folder ready, each time that the loop leaves the queue. The first time fixes what its change is measured from. */
export async function prepare(context: WorkContext, given: Loop): Promise<Loop | undefined> {
  const { loops } = context.registry;
  if (await hasLostDependency(context, given)) return given;
  const began = context.clock.elapsed();
  const claimed = given.source?.kind === 'label' ? await claimIssue(context, given) : given;
  const work =
    claimed &&
    (await (given.branch ? prepareWorktree(context, claimed, given.branch) : prepareFolder(context, claimed)));
  if (!work) return undefined;
  const prepareMs = Math.round(context.clock.elapsed() - began);
  const loop = { ...given, work };
  const revert = loop.undoes && !loop.hasBegun ? await startWithRevert(context, loop, loops.get(loop.undoes)) : {};
  const handEdit = await handEditIn(context, loop);
  const news =
    loop.hasBegun || !loop.branch ? undefined : `it builds on ${loop.policy.base}, at ${work.from?.slice(0, 12)}`;
  return whileCurrent(context, loop, () => {
    const prepared = save(
      context,
      loop,
      {
        ...revert,
        hasBegun: 1,
        isPrepared: 1,
        retries: 0,
        work: { ...work, prepareMs, tree: handEdit?.to ?? work.tree },
      },
      news,
    );
    if (!handEdit) return prepared;
    if (!lastRound(prepared).outcome) return sendBack(context, prepared, 'edited', { handEdit });
    return save(
      context,
      prepared,
      { rounds: withRound(prepared, { handEdit }), maxRounds: prepared.maxRounds + 1 },
      setbacks.edited,
    );
  });
}
