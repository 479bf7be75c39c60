import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { unlessMissing } from '../platform/errors.js';
import { inspect, removeTree, withTempFolder, writeInto } from '../platform/folders.js';
import { maxBytes, sizeText } from '../platform/limits.js';
import { isAmong } from '../platform/patterns.js';
import type { Made } from '../store/worktrees.js';
import type { Change } from './changes.js';
import { isSubmodule, setEntries, stagedChanges } from './changes.js';
import type { Git, RawPath } from './git.js';
import { asInput, notSparse, onDisk, rawOf, readable } from './git.js';
import { commonDirOf, gitDirOf } from './repository.js';
import { declaredSubmodules, isInitialised } from './submodules.js';

export interface SnapshotOptions {
  /** The tree or commit that the work began from. What is left out stays as it is there. */
  from: string;
  made?: Made;
  /** Says which untracked paths are left out as well. */
  isLeftOut?(path: string): boolean;
  /** Says which new files may be of any size. */
  mayBeLarge?(path: string): boolean;
}

/** Something new in a checkout that a tree cannot hold, or should not. It is never read. */
export interface Stray {
  path: string;
  kind: 'repository' | 'large';
}

export const describeStray = ({ path, kind }: Stray) =>
  kind === 'large'
    ? `${path} is a new file of over ${sizeText(maxBytes.newFile)}`
    : `${path} is a git repository of its own`;

export interface Snapshot {
  tree: string;
  changes: Change[];
  strays: Stray[];
}

/** Gives a test for the new paths that are no part of a snapshot. */
export function leftOutBy({
  made = {},
  isLeftOut,
}: Pick<SnapshotOptions, 'made' | 'isLeftOut'>): (path: RawPath) => boolean {
  const isMade = isAmong(Object.keys(made).filter((path) => made[path] === null));
  return (path) => isMade(readable(path)) || Boolean(isLeftOut?.(readable(path)));
}

/** git reads only the files that have changed since this copy was written, and tells by its date which may have. */
export function copyIndex(from: string, to: string): void {
  rmSync(to, { force: true });
  unlessMissing(() => cpSync(from, to, { preserveTimestamps: true }));
}

/** Runs `work` on a copy of the checkout's index. */
export function withIndexCopy<T>(git: Git, work: (git: Git) => Promise<T>): Promise<T> {
  return withTempFolder(async (folder) => {
    const index = join(folder, 'index');
    copyIndex(git.index ?? join(await gitDirOf(git), 'index'), index);
    return work(git.with({ index }));
  });
}

/** Runs `work` with a git that stores nothing in the repository, which an agent's sandbox would forbid. */
export async function* withoutStoring<T>(git: Git, work: (git: Git) => AsyncIterable<T>): AsyncGenerator<T> {
  const folder = mkdtempSync(join(tmpdir(), 'mam-work-'));
  try {
    writeInto(folder, 'info/alternates', `${join(await commonDirOf(git), 'objects')}\n`);
    yield* work(git.with({ variables: { GIT_OBJECT_DIRECTORY: folder } }));
  } finally {
    removeTree(folder);
  }
}

/** git does not look at a file that is marked as unchanged or as outside a sparse checkout, though it may be edited. */
async function unmarkFiles(git: Git): Promise<void> {
  const marked = (await git.records(['ls-files', '-v', '-z'])).filter((record) => /^[a-zS]/.test(record));
  const pathsWith = (mark: RegExp) =>
    marked.flatMap((record) => (mark.test(record) ? (record.slice(2) as RawPath) : []));
  await git.feed(['update-index', '--no-assume-unchanged', '-z', '--stdin'], pathsWith(/^[a-z]/));
  const present = pathsWith(/^s/i).filter((path) => inspect(onDisk(git.path, path)));
  await git.feed(['update-index', '--no-skip-worktree', '-z', '--stdin'], present);
}

/** A sandbox puts an empty, read-only file in the place of each that it guards. */
function isPlaceholder(folder: string, path: RawPath): boolean {
  const stats = inspect(onDisk(folder, path));
  return stats?.size === 0 && !stats.isSymbolicLink() && (stats.mode & 0o222) === 0;
}

/** Gives a test for the new paths of a checkout that are nobody's work: those that are left out, and a sandbox's placeholders. */
export function noWorkIn(git: Git, options: SnapshotOptions): (path: RawPath) => boolean {
  const isLeftOut = leftOutBy(options);
  return (path) => isLeftOut(path) || isPlaceholder(git.path, path);
}

async function storedByLfs(git: Git, paths: RawPath[]): Promise<string[]> {
  if (paths.length === 0) return [];
  const fields = await git.records(['check-attr', '-z', '--stdin', 'filter'], { input: asInput(paths) });
  return paths.filter((_, index) => fields[3 * index + 2] === 'lfs');
}

async function straysAmong(git: Git, paths: RawPath[], { mayBeLarge }: SnapshotOptions): Promise<Map<string, Stray>> {
  const sizeOf = (path: RawPath) => inspect(onDisk(git.path, path))?.size ?? 0;
  const large = paths.filter((path) => sizeOf(path) > maxBytes.newFile && !mayBeLarge?.(readable(path)));
  const exempt = await storedByLfs(git, large);
  const stray = (kind: Stray['kind']) => (path: RawPath) => [path, { path: readable(path), kind }] as const;
  return new Map([
    ...large.filter((path) => !exempt.includes(path)).map(stray('large')),
    // git lists a nested repository as a folder.
    ...paths.filter((path) => path.endsWith('/')).map(stray('repository')),
  ]);
}

/** Makes git's index, which must be a copy, hold the checkout as it is now. */
export async function stageEverything(given: Git, options: SnapshotOptions): Promise<Snapshot> {
  const git = given.with({ settings: notSparse });
  const { from, made = {} } = options;
  const isLeftOut = noWorkIn(git, options);

  await unmarkFiles(git);
  await git.run('add', '--update', '--force', '--sparse');
  // Recent versions of git pass over a submodule that has `ignore = all`, unless it is named.
  const declared = await declaredSubmodules(git);
  await git.feed(
    ['update-index', '--add', '-z', '--stdin'],
    declared.filter((path) => isInitialised(git, path)).map(rawOf),
  );
  const untracked = (await git.records(['ls-files', '-z', '--others', '--exclude-standard'])).filter(
    (path) => !isLeftOut(path),
  );
  const strays = await straysAmong(git, untracked, options);
  const wanted = untracked.filter((path) => !strays.has(path));
  await git.feed(['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], wanted);

  // The agent may have staged or committed what was kept out above.
  const staged = await stagedChanges(git, from);
  const unwanted = new Set(
    staged.filter(({ path, raw, before, after }) => (before ? after && made[path] === after.id : isLeftOut(raw))),
  );
  const isNested = ({ path, before, after }: Change) =>
    isSubmodule(after) && !isSubmodule(before) && !declared.includes(path);
  const rawWithSlash = (change: Change) => (isNested(change) ? (`${change.raw}/` as RawPath) : change.raw);
  const added = staged.filter((change) => !unwanted.has(change) && (!change.before || isNested(change)));
  for (const [path, stray] of await straysAmong(git, added.map(rawWithSlash), options)) strays.set(path, stray);
  for (const change of added) if (strays.has(rawWithSlash(change))) unwanted.add(change);
  await setEntries(
    git,
    [...unwanted].map((change) => ({ change, entry: change.before })),
  );

  const changes = staged.filter((change) => !unwanted.has(change));
  return { tree: await git.run('write-tree'), changes, strays: [...strays.values()] };
}

/** Stores a checkout as it is now as a tree, untracked files included. Its own index is not touched. */
export const snapshot = (git: Git, options: SnapshotOptions) =>
  withIndexCopy(git, (copy) => stageEverything(copy, options));

/** The untracked paths that git ignores, or those that it does not. A folder that holds nothing else stands for its files. */
async function untrackedIn(git: Git, { ignored }: { ignored: boolean }): Promise<string[]> {
  const flags = [
    '--others',
    '--exclude-standard',
    '--directory',
    '--no-empty-directory',
    ...(ignored ? ['--ignored'] : []),
  ];
  return (await git.records(['ls-files', '-z', ...flags])).map(readable);
}

/** Runs `work`, and gives what it has made in the checkout. */
export async function madeBy(git: Git, work: () => Promise<void>): Promise<Made> {
  const look = async (): Promise<Made> => {
    const listed = await Promise.all([true, false].map((ignored) => untrackedIn(git, { ignored })));
    const { changes } = await snapshot(git, { from: 'HEAD', isLeftOut: isAmong(listed.flat()) });
    return Object.fromEntries([
      ...listed.flat().map((path) => [path, null]),
      ...changes.flatMap(({ path, before, after }) => (before && after ? [[path, after.id]] : [])),
    ]);
  };
  const earlier = await look();
  await work();
  return Object.fromEntries(Object.entries(await look()).filter(([path, id]) => earlier[path] !== id));
}

/** Each untracked file, or only the ignored ones. A repository among them is one entry, which ends with a slash. */
export async function untrackedFilesIn(git: Git, { ignored }: { ignored: boolean }): Promise<RawPath[]> {
  const paths = await git.records([
    'ls-files',
    '-z',
    '--others',
    // Only this lists a repository that has taken the place of a tracked file.
    '--killed',
    ...(ignored ? ['--ignored', '--exclude-standard'] : []),
  ]);
  return [...new Set(paths)].filter((path) => !/(^|\/)\.mam\//.test(path));
}

/** Whether a file has been written since a time, other than by a sandbox. */
export const isWrittenSince = (git: Git, path: RawPath, ms: number) =>
  (inspect(onDisk(git.path, path))?.ctimeMs ?? 0) >= ms && !isPlaceholder(git.path, path);
