import { existsSync } from 'node:fs';
import type { Changes } from '../../git/changes.js';
import { describeChanges, gather, pathInTree, streamPatch } from '../../git/changes.js';
import { findId, treeOf } from '../../git/commits.js';
import { type FilePatch, filePatches, type PatchOptions } from '../../git/file-patches.js';
import { MamError } from '../../platform/errors.js';
import { readText } from '../../platform/files.js';
import type { DiffOptions } from '../../sessions/worktrees/diff.js';
import { gitIn } from '../../sessions/worktrees/find.js';
import type { Evidence } from '../../store/evidence.js';
import type { Loop } from '../../store/loop-row.js';
import type { WorkContext } from '../context.js';
import { folderOfLoop } from './engine/record.js';
import { logPathOf } from './gates/check-log.js';
// Reviewers read the tree from git's own store, so they see exactly what they judge, from any folder or sandbox.

export interface LoopFileOptions {
  /** The default is the latest round that has a tree. */
  round?: number;
}

export interface LoopDiffOptions extends LoopFileOptions, DiffOptions {
  /** Compares with the tree of this earlier round, and not with the base. */
  since?: number;
}

/** The latest change that a loop has made. That of a cancelled one is what its branch holds, which no round may have taken as its tree. */
export function changeOf({ rounds, work }: Loop, number?: number) {
  if (number === undefined && work.left) return { round: rounds.length, ...work.left };
  const round = number ?? rounds.findLastIndex(({ tree }) => tree) + 1;
  const { tree, from } = rounds[round - 1] ?? {};
  return tree && from ? { round, from, tree } : null;
}

function requireTree(loop: Loop, number?: number) {
  const [{ id }, change] = [loop, changeOf(loop, number)];
  if (change) return change;
  throw new MamError(
    'refused',
    `The loop ${id} has no tree ${number ? `in round ${number}` : 'yet'}.`,
    `See \`mam loop show ${id}\`.`,
  );
}

/** The worktree may have been removed since, and the workspace has the same store. */
export const storeOf = (context: WorkContext, loop: Loop) =>
  gitIn(context, loop.branch ? undefined : folderOfLoop(context, loop));

export interface LoopDiff extends Changes {
  id: string;
  round: number;
  tree: string;
}

function comparisonOf(context: WorkContext, id: string, { round: number, since, paths }: LoopDiffOptions) {
  const loop = context.registry.loops.named(id);
  const { round, tree, from } = requireTree(loop, number);
  return {
    id: loop.id,
    git: storeOf(context, loop),
    round,
    to: tree,
    from: since === undefined ? from : requireTree(loop, since).tree,
    paths,
  };
}

export async function loopDiff(context: WorkContext, id: string, options: LoopDiffOptions = {}): Promise<LoopDiff> {
  const { git, round, ...comparison } = comparisonOf(context, id, options);
  return { id: comparison.id, round, tree: comparison.to, ...(await describeChanges(git, comparison, options)) };
}

export function streamLoopDiff(context: WorkContext, id: string, options: LoopDiffOptions = {}): AsyncIterable<Buffer> {
  const { git, ...comparison } = comparisonOf(context, id, options);
  return streamPatch(git, comparison);
}

export interface LoopPatchOptions extends LoopFileOptions, Pick<PatchOptions, 'withBinary'> {
  /** The call is refused if the round has another tree. */
  tree?: string;
}

export async function loopPatches(
  context: WorkContext,
  name: string,
  { round, tree: seen, withBinary }: LoopPatchOptions = {},
): Promise<FilePatch[]> {
  const loop = context.registry.loops.named(name);
  const { from, tree } = requireTree(loop, round);
  if (seen !== undefined && seen !== tree)
    throw new MamError('refused', `The loop ${loop.id} has the tree ${tree} now, and not ${seen}.`, 'Read it again.');
  const scan = context.registry.evidence
    .ofLoop(loop.id)
    .findLast((row): row is Evidence<'scan'> => row.gate === 'scan' && row.tree === tree);
  const guarded = new Set(scan?.detail.guarded?.paths);
  return filePatches(storeOf(context, loop), { from, to: tree }, { isProtected: (it) => guarded.has(it), withBinary });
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
  const loop = context.registry.loops.named(id);
  const { tree } = requireTree(loop, round);
  const [git, path] = [storeOf(context, loop), pathInTree(given)];
  const name = `${await treeOf(git, tree)}:${path}`;
  if (!(await findId(git, name)))
    throw new MamError(
      'usage',
      `The tree ${tree} has no ${path}.`,
      `Give a path from the top of the repository. \`mam loop file ${id}\` lists that.`,
    );
  const text = await gather(
    git.stream('show', '--no-textconv', name),
    `file ${path}`,
    `Read it with \`git show ${name}\`.`,
  );
  const heading = `tree ${name}\n\n`;
  return { path, tree, text: (text.startsWith(heading) ? text.slice(heading.length) : text).replace(/\n$/, '') };
}

export interface LoopLog {
  id: string;
  round: number;
  /** The output of each command that ran for that round's check. */
  text: string;
}

export function loopLog(context: WorkContext, name: string, options: LoopFileOptions = {}): LoopLog {
  const { id, rounds } = context.registry.loops.named(name);
  const round = options.round ?? rounds.findLastIndex((_, index) => existsSync(logPathOf(context, id, index + 1))) + 1;
  const text = readText(logPathOf(context, id, round));
  if (text !== undefined) return { id, round, text: text.trimEnd() };
  throw new MamError(
    'refused',
    `The loop ${id} has no log of a check ${round > 0 ? `in round ${round}` : 'yet'}.`,
    `See \`mam loop show ${id}\`.`,
  );
}
