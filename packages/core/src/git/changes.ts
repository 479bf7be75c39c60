import { join, relative, resolve } from 'node:path';
import { withTempFolder } from '../platform/folders.js';
import { checkBytes, maxBytes } from '../platform/limits.js';
import type { Git, RawPath } from './git.js';
import { notSparse, readable } from './git.js';

/** What a tree has at one path. */
export interface Entry {
  mode: string;
  id: string;
}

export interface Change {
  path: string;
  raw: RawPath;
  /** `undefined` for a new file. */
  before: Entry | undefined;
  /** `undefined` for a deleted one. */
  after: Entry | undefined;
}

export const isSubmodule = (entry: Entry | undefined) => entry?.mode === '160000';
export const isFile = (entry: Entry | undefined): entry is Entry => Boolean(entry?.mode.startsWith('100'));

const everything = ['--ignore-submodules=none', '--no-ext-diff', '--no-textconv'];

export const entryOf = (mode = '', id = '') => (mode === '000000' ? undefined : { mode, id });

async function listChanges(git: Git, command: string, ...args: string[]): Promise<Change[]> {
  const records = await git.records([command, '--raw', '-z', '--no-abbrev', '--no-renames', ...everything, ...args]);
  return records.flatMap((record, index) => {
    if (index % 2 === 1) return [];
    const [oldMode, newMode, oldId, newId] = record.slice(1).split(' ');
    const raw = records[index + 1] as RawPath;
    return { path: readable(raw), raw, before: entryOf(oldMode, oldId), after: entryOf(newMode, newId) };
  });
}

/** What differs between two trees or commits. */
export const changesBetween = (git: Git, from: string, to: string) => listChanges(git, 'diff-tree', '-r', from, to);

/** What git's index changes against a tree or commit. */
export const stagedChanges = (git: Git, from: string) => listChanges(git, 'diff-index', '--cached', from);

/** Gives each path that entry in git's index, or none. */
export function setEntries(git: Git, entries: readonly { change: Change; entry: Entry | undefined }[]): Promise<void> {
  const lines = entries.map(({ change: { raw, before, after }, entry }) =>
    entry ? `${entry.mode} ${entry.id}\t${raw}` : `0 ${(before ?? after)?.id}\t${raw}`,
  );
  return git.feed(['update-index', '-z', '--index-info'], lines);
}

/** A tree without some of its files, or with `keepsOld` without the changes to them. */
export function treeWithout(
  git: Git,
  tree: string,
  files: readonly Change[],
  { keepsOld = false } = {},
): Promise<string> {
  return withTempFolder(async (folder) => {
    const scratch = git.with({ index: join(folder, 'index'), settings: notSparse });
    await scratch.run('read-tree', tree);
    await setEntries(
      scratch,
      files.map((change) => ({ change, entry: keepsOld ? change.before : undefined })),
    );
    return scratch.run('write-tree');
  });
}

export interface Comparison {
  from: string;
  to: string;
  /** Only these files and folders. */
  paths?: readonly string[];
}

export interface Changes {
  /** The counts are `null` for a binary file. */
  files: { path: string; added: number | null; removed: number | null }[];
  /** `null` if only the counts were asked for. */
  patch: string | null;
}

export const comparing = ({ from, to, paths = [] }: Comparison, ...flags: string[]) => [
  ...['diff-tree', '-r', ...everything, ...flags, from, to, '--'],
  ...paths.map((path) => `:(top,literal)${pathInTree(path)}`),
];

/** A path from the top of a tree, however it was written. */
export const pathInTree = (given: string) => relative('/', resolve('/', given));

export const countOf = (text = '-') => (text === '-' ? null : Number(text));

export async function countChanges(git: Git, comparison: Comparison): Promise<Changes['files']> {
  return (await git.records(comparing(comparison, '--numstat', '-z'))).map((record) => {
    const [added, removed, ...path] = readable(record).split('\t');
    return { path: path.join('\t'), added: countOf(added), removed: countOf(removed) };
  });
}

export const streamPatch = (git: Git, comparison: Comparison) =>
  git.stream(...comparing(comparison, '--patch', '--find-renames'));

/** Gathers output that is wanted in one piece, up to the limit for that. */
export async function gather(pieces: AsyncIterable<Buffer>, what: string, hint: string): Promise<string> {
  const gathered: Buffer[] = [];
  let size = 0;
  for await (const piece of pieces) {
    size += piece.length;
    checkBytes(size, what, maxBytes.inOnePiece, hint);
    gathered.push(piece);
  }
  return Buffer.concat(gathered).toString();
}

export async function describeChanges(git: Git, comparison: Comparison, { stat = false } = {}): Promise<Changes> {
  const hint = 'Name the paths that you want, or print it without --json, which has no limit.';
  const [files, patch] = await Promise.all([
    countChanges(git, comparison),
    stat ? null : gather(streamPatch(git, comparison), 'patch', hint),
  ]);
  return { files, patch };
}
