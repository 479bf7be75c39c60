import { join } from 'node:path';
import type { Seed } from './contract.js';

/** Seeds that link each of `paths` to the same place in the real home. */
export function linksTo(realHome: string, paths: readonly string[]): Seed[] {
  return paths.map((path) => ({ kind: 'link', path, target: join(realHome, path) }));
}
