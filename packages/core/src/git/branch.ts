import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { readText } from '../platform/files.js';
import { ancestorsOf } from '../platform/paths.js';
import type { Environment } from '../platform/variables.js';

function readBranch(folder: string, env: Environment): string | undefined {
  for (const ancestor of ancestorsOf(folder)) {
    const marker = join(ancestor, '.git');
    const stats = statSync(marker, { throwIfNoEntry: false });
    if (!stats) continue;
    const gitDir = stats.isFile() ? resolve(ancestor, /^gitdir: (.+)/.exec(readText(marker) ?? '')?.[1] ?? '') : marker;
    const branch = /^ref: refs\/heads\/(.+)/.exec(readText(join(gitDir, 'HEAD')) ?? '')?.[1];
    // A repository that keeps its refs in a table has only this placeholder, and only git can read the table.
    if (branch !== '.invalid') return branch;
    const { execFileSync } = process.getBuiltinModule('node:child_process');
    const args = ['--git-dir', gitDir, 'branch', '--show-current'];
    return execFileSync('git', args, { env, encoding: 'utf8', stdio: 'pipe' }).trim() || undefined;
  }
  return undefined;
}

/** The branch that is checked out in a folder, for display. It is read from `HEAD`, because `list` has no time to run git for each session. */
export function branchOf(folder: string, env: Environment): string | null {
  try {
    return readBranch(folder, env) ?? null;
  } catch {
    return null;
  }
}
