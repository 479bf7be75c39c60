import { mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { inspect } from '../platform/folders.js';
import type { Change } from './changes.js';
import { isSubmodule } from './changes.js';
import type { RawPath } from './git.js';
import { onDisk } from './git.js';

/** A file or folder that must go before git can write a new file. */
export interface Obstacle {
  path: RawPath;
  /** The files there that the tree does not hold. */
  untracked: RawPath[];
}

const parentsOf = (path: RawPath) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index) as RawPath);

/** The staged files that lie below a changed file, or in the place of its folder. git drops such a one without a word. */
export function stagedInTheWay(staged: readonly Change[], changes: readonly Change[]): Change[] {
  const results = new Map(changes.map(({ raw, after }) => [raw, after?.id]));
  const folders = new Set(changes.flatMap(({ raw }) => parentsOf(raw)));
  return staged.filter(
    ({ raw, after }) =>
      after && after.id !== results.get(raw) && (folders.has(raw) || parentsOf(raw).some((it) => results.has(it))),
  );
}

/** git overwrites an ignored file without a word, and that may be the only copy of someone's `.env`. */
export function obstaclesTo(folder: string, changes: readonly Change[]): Obstacle[] {
  const tracked = new Set(changes.flatMap(({ raw, before }) => (before ? raw : [])));
  const statsOf = (path: RawPath) => inspect(onDisk(folder, path));
  const filesAt = (path: RawPath): RawPath[] =>
    statsOf(path)?.isDirectory()
      ? readdirSync(onDisk(folder, path), 'latin1').flatMap((name) => filesAt(`${path}/${name}` as RawPath))
      : [path];
  const taken = changes.flatMap(({ raw, before, after }) => {
    if (!after || (before && !isSubmodule(before))) return [];
    const blocking = parentsOf(raw).find((parent) => statsOf(parent)?.isDirectory() === false);
    const isFree = !statsOf(raw) || (isSubmodule(after) && statsOf(raw)?.isDirectory());
    return blocking ?? (isFree ? [] : raw);
  });
  return [...new Set(taken)]
    .map((path) => ({ path, untracked: filesAt(path).filter((file) => !tracked.has(file)) }))
    .filter(({ untracked }) => untracked.length > 0);
}

/** Moves files and folders out of a checkout, each to the same path under `target`, where it replaces an older copy. */
export function moveOut(folder: string, paths: readonly RawPath[], target: string): void {
  for (const path of paths.map((it) => it.replace(/\/$/, '') as RawPath)) {
    mkdirSync(onDisk(target, dirname(path) as RawPath), { recursive: true });
    rmSync(onDisk(target, path), { recursive: true, force: true });
    renameSync(onDisk(folder, path), onDisk(target, path));
  }
}
