import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { commitAsMam, contains, findId, mergeCommits, tipOf, treeOf } from '../../git/commits.js';
import { rawOf } from '../../git/git.js';
import { moveOut } from '../../git/in-the-way.js';
import { keepOnRef } from '../../git/refs.js';
import { MamError } from '../../platform/errors.js';
import type { Paths } from '../../platform/paths.js';
import { someOf } from '../../platform/quoting.js';
import { withWorktree } from '../../sessions/worktrees/add.js';
import type { Workplace } from '../../sessions/worktrees/find.js';
import { forkPointOf, gitIn, recordOf } from '../../sessions/worktrees/find.js';
import { SetupError } from '../../sessions/worktrees/prepare.js';
import type { Known, Loop, LoopSetup, Worker } from '../../store/loop-row.js';
import { workerNamed } from '../../store/loop-row.js';
import type { WorkContext } from '../context.js';
import { claimIssue } from '../forge/claims.js';
import { fetchBase } from '../forge/connect.js';
import { confinementOfSetup } from './confinement.js';
import { commitsIn, ignoredWorkIn, keepTree, placeOf, readFolder, replaceFolder } from './folder.js';
import { logLoopStep, lostAmong } from './queue.js';
import { callPerson, save, whileRunning } from './record.js';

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
  const from = await forkPointOf(place, context.registry.loops.find(earlier)?.known.from);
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
  const from = loop.known.from as string;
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
  const { after, setup } = loop;
  const git = gitIn(context);
  let start = setup.pr ? await fetchBase(context, loop) : await tipOf(git, setup.worktree?.base as string);
  for (const { id, outcome, rounds } of after.map((it) => context.registry.loops.get(it))) {
    const commit = outcome === 'kept' && rounds.at(-1)?.landing?.commit;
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
  if (earlier === loop.id) return forkPointOf(place, loop.known.from);
  const start = await startingPointOf(context, loop);
  const news = earlier && (await setAside(context, loop, place, earlier, start));
  if (news) logLoopStep(context, loop, news);
  if (news) context.warn(`In ${place.git.path}, ${news}.`);
  if (loop.hasBegun) await takeBack(context, loop, place);
  else if (!earlier) await followBase(context, loop, place, start);
  return forkPointOf(place, loop.known.from ?? start);
}

/** Makes a worker's worktree, unless it is there. Gives nothing if its set-up has failed. */
async function prepareOwnWorktree(context: WorkContext, loop: Loop, { settings }: Worker): Promise<string | undefined> {
  const { branch, base } = loop.setup.worktree as NonNullable<LoopSetup['worktree']>;
  const commit = loop.known.from ?? (await startingPointOf(context, loop));
  const session = { name: `${loop.id}-build`, settings: { ...settings, setup: settings.setup ?? loop.setup.setup } };
  try {
    await withWorktree(
      context,
      {
        branch,
        session,
        origin: { commit, base },
        timeout: loop.setup.checkTimeout,
        confinement: confinementOfSetup(context, loop),
      },
      async () => undefined,
    );
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    return void callPerson(context, loop, 'setup', error.message);
  }
  return forkPointOf((await placeOf(context, loop)) as Workplace, commit);
}

async function prepareFolder(context: WorkContext, loop: Loop): Promise<Known> {
  if (loop.hasBegun) return loop.known;
  const place = await placeOf(context, loop);
  const { tree, strays } = await readFolder(context, loop, place, 'HEAD');
  await keepTree(loop, place, tree);
  // What lay there before is not the builder's doing.
  return { origin: tree, from: tree, made: Object.fromEntries(strays.map(({ path }) => [path, null])) };
}

/** Makes the builder's folder ready, each time that the loop leaves the queue. The first time fixes what its change is measured from. */
export async function prepare(context: WorkContext, given: Loop): Promise<Loop | undefined> {
  const { worktree, builder } = given.setup;
  const [lost] = lostAmong(context, given);
  if (lost)
    return callPerson(
      context,
      given,
      'dependency',
      `it comes after ${lost.id}, which ${lost.state === 'cancelled' ? 'was cancelled' : 'has passed but was not merged here'}`,
    );
  const loop = given.source?.kind === 'label' ? await claimIssue(context, given) : given;
  if (!loop) return undefined;
  const prepared = { hasBegun: 1, isPrepared: 1 } as const;
  if (!worktree) return save(context, loop, { ...prepared, known: await prepareFolder(context, loop) });

  const began = Date.now();
  const worker = workerNamed(loop.setup, builder);
  const from = worker
    ? await prepareOwnWorktree(context, loop, worker)
    : await prepareNamedWorktree(context, loop, (await placeOf(context, loop)) as Workplace);
  if (from === undefined) return undefined;
  const record = recordOf(context, worktree.branch);
  const news = loop.hasBegun ? undefined : `it builds on ${worktree.base}, at ${from.slice(0, 12)}`;
  return whileRunning(context, loop, () => {
    // Files that have just been taken back are its work too.
    const since = record.unlanded?.loop === loop.id ? record.unlanded.since : loop.hasBegun ? began : Date.now();
    context.registry.worktrees.save({ ...record, unlanded: { loop: loop.id, since } });
    return save(context, loop, { ...prepared, known: { origin: from, ...loop.known, from } }, news);
  });
}
