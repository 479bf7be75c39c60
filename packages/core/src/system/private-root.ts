import { existsSync, lstatSync, mkdirSync, promises, readlinkSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Seed } from '../adapter/contract.js';
import { listNames } from '../adapter/files.js';
import { MamError, unlessMissing } from '../base/errors.js';
import { isInside } from './paths.js';
import { writeAtomically } from './write-atomically.js';

const inspect = (path: string) => unlessMissing(() => lstatSync(path));

function placeIn(folder: string, path: string): string {
  const full = resolve(folder, path);
  if (full !== folder && isInside(full, folder)) return full;
  throw new MamError('adapter-failed', `The adapter named ${path}, outside ${folder}.`, 'Report this to its author.');
}

export function writeInto(folder: string, path: string, content: string): void {
  const full = placeIn(folder, path);
  mkdirSync(dirname(full), { recursive: true, mode: 0o700 });
  // The writer would follow a link, and so change the user's own file.
  if (inspect(full)?.isSymbolicLink()) rmSync(full);
  writeAtomically(full, content, { mode: 0o600, fsync: false });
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

export type LinkState = 'sound' | 'unneeded' | 'missing' | 'dangling' | 'misdirected' | 'replaced';

export function stateOfLink(root: string, { path, target }: Seed & { kind: 'link' }): LinkState {
  const place = placeIn(root, path);
  const found = inspect(place);
  if (!existsSync(target)) return found?.isSymbolicLink() ? 'dangling' : 'unneeded';
  if (!found || (found.isDirectory() && listNames(place).length === 0)) return 'missing';
  if (!found.isSymbolicLink()) return 'replaced';
  return readlinkSync(place) === target ? 'sound' : 'misdirected';
}

export interface Seeding {
  seeded: string[];
  /** What the agent has put in a link's place. It may be all that is left of a setting, so it stays. */
  replaced: string[];
  env: Record<string, string>;
}

/** Makes the root, or repairs it. */
export function seedRoot(root: string, seeds: readonly Seed[]): Seeding {
  mkdirSync(root, { recursive: true, mode: 0o700 });
  const seeding: Seeding = { seeded: [], replaced: [], env: {} };
  for (const seed of seeds) {
    if (seed.kind === 'file') writeInto(root, seed.path, seed.content);
    else if (seed.kind === 'redirect') seeding.env[seed.variable] = seed.value;
    else {
      const state = stateOfLink(root, seed);
      const place = join(root, seed.path);
      if (state === 'replaced') seeding.replaced.push(place);
      if (['missing', 'dangling', 'misdirected'].includes(state)) rmSync(place, { recursive: true, force: true });
      if (state === 'missing' || state === 'misdirected') {
        mkdirSync(dirname(place), { recursive: true });
        symlinkSync(seed.target, place);
      } else if (state !== 'sound') continue;
    }
    seeding.seeded.push(seed.path);
  }
  return seeding;
}

/** The logins that are real files in the root, reached through no link. */
export function credentialsIn(root: string, credentialFiles: readonly string[]): string[] {
  const isReal = (path: string): boolean =>
    path === root || (inspect(path)?.isSymbolicLink() === false && isReal(dirname(path)));
  return inspect(root)?.isDirectory() ? credentialFiles.map((file) => placeIn(root, file)).filter(isReal) : [];
}

/** Removes a folder, but for the paths in `keep`. A link is removed, never followed. */
export function removeTree(path: string, keep: readonly string[] = []): void {
  if (keep.includes(path)) return;
  if (keep.some((kept) => isInside(kept, path))) for (const name of listNames(path)) removeTree(join(path, name), keep);
  else rmSync(path, { recursive: true, force: true, maxRetries: 3 });
}
