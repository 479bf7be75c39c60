import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { readText } from '../platform/files.js';
import { ancestorsOf } from '../platform/paths.js';

function readBranch(folder: string): string | undefined {
  for (const ancestor of ancestorsOf(folder)) {
    const marker = join(ancestor, '.git');
    const stats = statSync(marker, { throwIfNoEntry: false });
    if (!stats) continue;
    const gitDir = stats.isFile() ? resolve(ancestor, /^gitdir: (.+)/.exec(readText(marker) ?? '')?.[1] ?? '') : marker;
    // A repository that keeps its refs in a table has only the placeholder `.invalid` here.
    return /^ref: refs\/heads\/([^.].*)/.exec(readText(join(gitDir, 'HEAD')) ?? '')?.[1];
  }
  return undefined;
}

/** The branch that is checked out in a folder. It is read from `HEAD`, because `list` has no time to run git for each session. */
export function branchOf(folder: string): string | null {
  try {
    return readBranch(folder) ?? null;
  } catch {
    return null;
  }
}
