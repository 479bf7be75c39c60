import { relative, resolve } from 'node:path';
import type { Changes } from '../../git/git-tree.js';
import { changesBetween } from '../../git/git-tree.js';
import { MamError } from '../../platform/errors.js';
import type { DiffOptions } from '../../sessions/worktrees/diff.js';
import { checkoutOf } from '../../sessions/worktrees/find.js';
import type { Loop } from '../../store/loops.js';
import type { WorkContext } from '../context.js';
import { folderOfLoop } from './record.js';
// Reviewers read the tree from git's own store, so they see exactly what they judge, from any folder or sandbox.

export interface LoopFileOptions {
  /** The default is the latest round that has a tree. */
  round?: number;
}

export interface LoopDiffOptions extends LoopFileOptions, DiffOptions {
  /** Compares with the tree of this earlier round, and not with the base. */
  since?: number;
}

function requireTree({ id, rounds }: Loop, number = rounds.findLastIndex(({ tree }) => tree) + 1) {
  const { tree, from } = rounds[number - 1] ?? {};
  if (tree && from) return { round: number, tree, from };
  throw new MamError(
    'refused',
    `The loop ${id} has no tree ${number > 0 ? `in round ${number}` : 'yet'}.`,
    `See \`mam loop show ${id}\`.`,
  );
}

/** The worktree may have been removed since, and the workspace has the same store. */
function storeOf(context: WorkContext, loop: Loop): string {
  return loop.setup.worktree ? context.paths.workspace : folderOfLoop(context, loop);
}

export interface LoopDiff extends Changes {
  id: string;
  round: number;
  tree: string;
}

export async function loopDiff(
  context: WorkContext,
  id: string,
  { round: number, since, stat }: LoopDiffOptions = {},
): Promise<LoopDiff> {
  const loop = context.registry.loops.get(id);
  const { round, tree, from } = requireTree(loop, number);
  const earlier = since === undefined ? from : requireTree(loop, since).tree;
  return { id, round, tree, ...(await changesBetween(storeOf(context, loop), context.env, earlier, tree, { stat })) };
}

export interface LoopFile {
  path: string;
  tree: string;
  /** For a folder, the names in it. */
  text: string;
}

export async function loopFile(
  context: WorkContext,
  id: string,
  given = '',
  { round }: LoopFileOptions = {},
): Promise<LoopFile> {
  const loop = context.registry.loops.get(id);
  const { tree } = requireTree(loop, round);
  const path = relative('/', resolve('/', given));
  const { status, stdout } = await checkoutOf(context, storeOf(context, loop)).attempt(
    'show',
    '--no-textconv',
    `${tree}:${path}`,
  );
  if (status !== 0)
    throw new MamError(
      'usage',
      `The tree ${tree} has no ${path}.`,
      `Give a path from the top of the repository. \`mam loop file ${id}\` lists that.`,
    );
  const heading = `tree ${tree}:${path}\n\n`;
  return { path, tree, text: stdout.startsWith(heading) ? stdout.slice(heading.length) : stdout };
}
