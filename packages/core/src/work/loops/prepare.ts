import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { contains, findId, tipOf, treeOf } from '../../git/commits.js';
import type { RawPath } from '../../git/git.js';
import { onDisk, rawOf } from '../../git/git.js';
import { keepOnRef } from '../../git/refs.js';
import { replaceWork } from '../../git/replace-work.js';
import type { Workplace } from '../../sessions/worktrees/find.js';
import { forkPointOf, recordOf } from '../../sessions/worktrees/find.js';
import { withMoves } from '../../sessions/worktrees/moves.js';
import type { Loop } from '../../store/loops.js';
import type { WorkContext } from '../context.js';
import { commitsIn, ignoredWorkIn, keepTree, placeOf, readFolder, snapshotOptionsOf } from './folder.js';
import { logLoopStep } from './outcomes.js';
import { save } from './record.js';

/** Moves what no tree can hold to a folder beside the worktrees. Gives that folder, if there was anything. */
function moveAside({ paths }: WorkContext, { git }: Workplace, loop: string, files: RawPath[]): string | undefined {
  const target = join(paths.worktrees, '.set-aside', loop);
  for (const file of files.map((path) => path.replace(/\/$/, '') as RawPath)) {
    mkdirSync(onDisk(target, dirname(file) as RawPath), { recursive: true });
    renameSync(onDisk(git.path, file), onDisk(target, file));
  }
  return existsSync(target) ? target : undefined;
}

/** Takes what an earlier loop has left unmerged out of the worktree, so that it cannot land under this task's name. */
async function setAside(
  context: WorkContext,
  loop: Loop,
  place: Workplace,
  earlier: string,
): Promise<string | undefined> {
  const { branch, base } = place;
  const from = await forkPointOf(place, context.registry.loops.find(earlier)?.known.from);
  const [options, tip] = await Promise.all([snapshotOptionsOf(context, loop, from), tipOf(place.git, base)]);
  const ref = `refs/mam/set-aside/${earlier}`;
  const places: string[] = [];
  await withMoves(context, place.git, Number.POSITIVE_INFINITY, (git) =>
    replaceWork(git, options, async ({ tree, strays }) => {
      const commits = await commitsIn(place);
      const isInBase = (await Promise.all(commits.map((commit) => contains(git, tip, commit)))).every(Boolean);
      if (!isInBase || tree !== (await treeOf(git, from)))
        await keepOnRef(git, ref, tree, commits, `What the loop ${earlier} has left`);
      const files = new Set([...strays.map(({ path }) => rawOf(path)), ...(await ignoredWorkIn(context, place))]);
      const folder = moveAside(context, place, earlier, [...files]);
      if (await findId(git, ref)) places.push(`on ${ref}`);
      if (folder) places.push(`in ${folder}`);
      return { tree: await treeOf(git, tip), head: { branch, commit: tip } };
    }),
  );
  return places.length > 0
    ? `what the loop ${earlier} has left unmerged is set aside ${places.join(' and ')}`
    : undefined;
}

/** A worktree that holds no work starts the task from the base's latest commit, which spares a conflict later. */
async function catchUp(context: WorkContext, loop: Loop, place: Workplace): Promise<void> {
  const { git, branch, base } = place;
  const [tip, commits] = await Promise.all([tipOf(git, base), commitsIn(place)]);
  const [head] = commits;
  if (!head || head === tip || commits.some((commit) => commit !== head) || !(await contains(git, tip, head))) return;
  const options = await snapshotOptionsOf(context, loop, head);
  await withMoves(context, git, Number.POSITIVE_INFINITY, (marked) =>
    replaceWork(marked, options, async ({ tree, changes }) =>
      changes.length > 0 ? { tree } : { tree: await treeOf(git, tip), head: { branch, commit: tip } },
    ),
  );
}

async function prepareWorktree(context: WorkContext, loop: Loop, place: Workplace): Promise<string> {
  const record = recordOf(context, place.branch, place.git.path);
  const earlier = record.unlanded?.loop;
  if (earlier && earlier !== loop.id) {
    const news = await setAside(context, loop, place, earlier);
    if (news) logLoopStep(context, loop, news);
    if (news) context.warn(`In ${place.git.path}, ${news}.`);
  } else await catchUp(context, loop, place);
  context.registry.worktrees.save({ ...record, unlanded: { loop: loop.id, since: Date.now() } });
  return forkPointOf(place);
}

/** The first step. It fixes what the builder's change is measured from. */
export async function prepare(context: WorkContext, loop: Loop): Promise<Loop> {
  const place = await placeOf(context, loop);
  const step = loop.setup.planner ? 'plan' : 'begin';
  if (place.base !== undefined) {
    const origin = await prepareWorktree(context, loop, place);
    return save(
      context,
      loop,
      { step, known: { origin, from: origin } },
      `it builds on ${place.base}, at ${origin.slice(0, 12)}`,
    );
  }
  const { tree, strays } = await readFolder(context, loop, place, 'HEAD');
  await keepTree(loop, place, tree);
  // What lay there before is not the builder's doing.
  const made = Object.fromEntries(strays.map(({ path }) => [path, null]));
  return save(context, loop, { step, known: { origin: tree, from: tree, made } });
}
