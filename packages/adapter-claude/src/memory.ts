import { join } from 'node:path';
import { type Artifact, findPaths, readJson, type SessionContext } from '@multi-agent-mux/core/adapter';
import { projectKey, repositoryOf } from './home.js';

/** Where the user's plain Claude Code keeps this project's memory. */
export function memoryFolder({ realHome, cwd, env }: SessionContext): string {
  const [chosen] = [join(cwd, '.claude', 'settings.local.json'), join(realHome, 'settings.json')].flatMap(
    (file) => readJson<{ autoMemoryDirectory: string }>(file)?.autoMemoryDirectory || [],
  );
  if (chosen) return chosen.startsWith('~/') ? join(env.HOME, chosen.slice(2)) : chosen;
  return join(realHome, 'projects', projectKey(repositoryOf(cwd) ?? cwd), 'memory');
}

export function memoryResiduals(context: SessionContext): Artifact[] {
  const reason = "Claude Code's project memory is shared, and names no conversation; edit it with /memory";
  return findPaths(memoryFolder(context), 'MEMORY.md').map((path) => ({ kind: 'residual', path, reason }));
}
