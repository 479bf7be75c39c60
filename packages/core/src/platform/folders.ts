import { lstatSync, mkdirSync, mkdtempSync, promises, renameSync, rmdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { MamError, systemCode, unlessMissing } from './errors.js';
import { listNames } from './files.js';
import { ancestorsOf, isInside } from './paths.js';
import { run } from './run.js';
import type { Environment } from './variables.js';
import { writeAtomically } from './write-atomically.js';
export const inspect = (path: string | Buffer) => unlessMissing(() => lstatSync(path));

export function placeIn(folder: string, path: string): string {
  const full = resolve(folder, path);
  if (full !== folder && isInside(full, folder)) return full;
  throw new MamError('adapter-failed', `The adapter named ${path}, outside ${folder}.`, 'Report this to its author.');
}

export function writeInto(folder: string, path: string, content: string): void {
  const full = placeIn(folder, path);
  mkdirSync(dirname(full), { recursive: true, mode: 0o700 });
  // The writer would follow a link, and so change the user's own file.
  if (inspect(full)?.isSymbolicLink()) rmSync(full);
  writeAtomically(full, content, { mode: content.startsWith('#!') ? 0o700 : 0o600, fsync: false });
}

/** For a new file. A half-written one is deleted with the session that it was for. */
export async function streamInto(
  folder: string,
  path: string,
  pieces: AsyncIterable<string | Uint8Array>,
): Promise<void> {
  const full = placeIn(folder, path);
  mkdirSync(dirname(full), { recursive: true, mode: 0o700 });
  // Importing `node:fs/promises` would load it for every `mam list`.
  await promises.writeFile(full, pieces, { mode: 0o600, flag: 'wx' });
}

export function moveWithin(folder: string, from: string, to: string): void {
  const target = placeIn(folder, to);
  if (inspect(target)) return;
  mkdirSync(dirname(target), { recursive: true, mode: 0o700 });
  renameSync(placeIn(folder, from), target);
}

export function removeFrom(folder: string, path: string): void {
  rmSync(placeIn(folder, path), { force: true });
}

/** Removes a folder, but for the paths in `keep`. A link is removed, never followed. */
export function removeTree(path: string, keep: readonly string[] = []): void {
  if (keep.includes(path)) return;
  if (keep.some((kept) => isInside(kept, path))) for (const name of listNames(path)) removeTree(join(path, name), keep);
  else rmSync(path, { recursive: true, force: true, maxRetries: 3 });
}

/** The same for a folder in which other people's code has run, and may have left one that cannot be written. */
export async function removeForcibly(path: string, env: Environment): Promise<void> {
  try {
    removeTree(path);
  } catch {
    await run('chmod', ['-R', 'u+rwX', path], { env });
    removeTree(path);
  }
}

export async function withTempFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'mam-work-'));
  try {
    return await work(folder);
  } finally {
    removeTree(folder);
  }
}

/** Removes a folder and those above it up to `top`, as long as they are empty. */
export function removeEmptyFolders(folder: string, top: string): void {
  try {
    for (const path of ancestorsOf(folder)) if (isInside(path, top)) unlessMissing(() => rmdirSync(path));
  } catch (error) {
    if (systemCode(error) !== 'ENOTEMPTY') throw error;
  }
}
