import { existsSync } from 'node:fs';
import { pathsOf } from '../../platform/paths.js';
import { isSameFile } from '../../platform/same-file.js';
import type { Context } from './context.js';

// A copy of a checkout holds a copy of its registry. What that names outside the checkout is the original's.

/** True if this checkout was copied from the one at `workspace`, and not moved from there. */
export function isCopyOf({ paths }: Context, workspace: string): boolean {
  if (workspace === paths.workspace) return false;
  const registries = [paths.registry, pathsOf(workspace).registry];
  return registries.every((path) => existsSync(path)) && !isSameFile(workspace, paths.workspace);
}

/** Notes where the registry is. In a copy, the conversations in shared homes count as borrowed from then on. */
export function noteLocation(context: Context): void {
  const { registry, paths } = context;
  const last = registry.fact('workspace');
  if (last === paths.workspace) return;
  registry.transaction(() => {
    if (last !== undefined && isCopyOf(context, last)) registry.conversations.markSharedAsBorrowed();
    registry.setFact('workspace', paths.workspace);
  });
}
