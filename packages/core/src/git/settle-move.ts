import { existsSync, readdirSync, readFileSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { inspect, withTempFolder } from '../platform/folders.js';
import { isAmong } from '../platform/patterns.js';
import type { Change } from './changes.js';
import { changesBetween, isFile, setEntries } from './changes.js';
import type { Git, RawPath } from './git.js';
import { asInput, notSparse, onDisk } from './git.js';
import type { Move, NextIndex, Replacement } from './index-lock.js';
import {
  dropRefLocks,
  leftBehindIn,
  lockedError,
  releaseIndexLock,
  takeIndexLock,
  withNextIndex,
} from './index-lock.js';
import { dropOperation } from './operations.js';
import { commonDirOf, currentBranch, gitDirsIn } from './repository.js';
import { followSubmodules } from './submodules.js';

/** A write that is cut off ends at the edge of a page of memory. */
const pageBytes = 4096;

/** The id of each of these paths as it is on disk. */
async function idsOnDisk(git: Git, changes: readonly Change[]): Promise<Map<string, string>> {
  const present = changes.filter(({ raw }) => inspect(onDisk(git.path, raw))?.isDirectory() === false);
  const isBehindLink = isAmong(present.map(({ raw }) => `${raw}/`));
  return withTempFolder(async (folder) => {
    const probe = git.with({ index: join(folder, 'index'), settings: notSparse });
    const paths = present.map(({ raw }) => raw).filter((raw) => !isBehindLink(raw));
    await probe.feed(['update-index', '--add', '--info-only', '-z', '--stdin'], paths);
    const entries = await probe.records(['ls-files', '--stage', '-z']);
    return new Map(entries.map((entry) => [entry.slice(entry.indexOf('\t') + 1), entry.split(' ')[1] as string]));
  });
}

async function isCutOff(git: Git, { raw, path, before, after }: Change): Promise<boolean> {
  const stats = inspect(onDisk(git.path, raw));
  if (!stats?.isFile() || stats.size % pageBytes !== 0) return false;
  const written = readFileSync(onDisk(git.path, raw), 'latin1');
  for (const { id } of [after, before].filter(isFile))
    if ((await git.call(['cat-file', '--filters', `--path=${path}`, id])).output.startsWith(written)) return true;
  return false;
}

function removeWithEmptyParents(folder: string, raw: RawPath): void {
  rmSync(onDisk(folder, raw), { force: true });
  for (let parent = dirname(raw); parent !== '.'; parent = dirname(parent)) {
    const path = onDisk(folder, parent as RawPath);
    if (readdirSync(path).length > 0) return;
    rmdirSync(path);
  }
}

/** Gives each file that differs between `from` and `to` the content that `target` has. One that a person has edited since stays. */
async function restoreFiles(git: Git, { from, to }: Move | Replacement, target: string): Promise<void> {
  const [changes, sinceFrom] = await Promise.all([changesBetween(git, from, to), changesBetween(git, from, target)]);
  const inTarget = new Map(sinceFrom.map(({ raw, after }) => [raw, after]));
  const entries = changes.map((change) => ({
    change,
    entry: inTarget.has(change.raw) ? inTarget.get(change.raw) : change.before,
  }));
  const ids = await idsOnDisk(git, changes);
  const missing: RawPath[] = [];
  for (const { change, entry } of entries) {
    const { raw, before, after } = change;
    const id = ids.get(raw);
    if (id && id !== before?.id && id !== after?.id && !(await isCutOff(git, change))) continue;
    if (id) removeWithEmptyParents(git.path, raw);
    if (entry) missing.push(raw);
  }
  await setEntries(git, entries);
  // It exits 1 if a person's file is in the place of one, and leaves that.
  await git.call(['checkout-index', '--index', '--quiet', '-z', '--stdin'], {
    input: asInput(missing),
    statuses: [0, 1],
  });
  await git.call(['update-index', '-q', '--refresh'], { statuses: [0, 1] });
}

/** The last steps of a replacement, once the files are in place. It can be repeated. Gives warnings. */
export async function finishReplacement(
  git: Git,
  gitDir: string,
  { next, install }: NextIndex,
  { from, head }: Replacement,
): Promise<string[]> {
  if (!head) return [];
  const { branch, commit } = head;
  await next.run('read-tree', '--reset', commit);
  await git.call(['update-ref', '-m', 'mam: follow the base', `refs/heads/${branch}`, commit], { isTriedOnce: true });
  if ((await currentBranch(git)) !== branch)
    await git.call(['symbolic-ref', 'HEAD', `refs/heads/${branch}`], { isTriedOnce: true });
  dropOperation(gitDir);
  install();
  return followSubmodules(git, await changesBetween(git, from, commit));
}

/** Finishes or undoes what was cut off in one checkout, and frees it. The caller holds its lock. */
export async function settleMove(
  repository: Git,
  gitDir: string,
  common: string,
  { wasKilled = true } = {},
): Promise<void> {
  const note = leftBehindIn(gitDir)?.note;
  const branch = note?.kind === 'move' ? note.branch : note?.head?.branch;
  if (branch && wasKilled) await dropRefLocks(gitDir, common, branch);
  if (note?.folder && existsSync(note.folder)) {
    const git = repository.at(note.folder);
    const index = withNextIndex(git, gitDir);
    await restoreFiles(index.next, note, note.kind === 'move' ? 'HEAD' : note.to);
    if (note.kind === 'replacement') await finishReplacement(git, gitDir, index, note);
    else {
      index.install();
      await followSubmodules(git, await changesBetween(git, note.from, 'HEAD'));
    }
  }
  releaseIndexLock(gitDir);
}

/** Does so in each checkout in which a move was cut off. No process of such a move may still run. */
export async function settleMoves(repository: Git): Promise<void> {
  const common = await commonDirOf(repository);
  for (const gitDir of gitDirsIn(common).filter(leftBehindIn)) {
    if (!(await takeIndexLock(gitDir))) throw lockedError(repository, gitDir);
    await settleMove(repository, gitDir, common);
  }
}
