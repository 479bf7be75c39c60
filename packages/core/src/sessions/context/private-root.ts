import { existsSync, mkdirSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Seed } from '../../adapter/contract.js';
import { listNames } from '../../platform/files.js';
import { inspect, placeIn, writeInto } from '../../platform/folders.js';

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
