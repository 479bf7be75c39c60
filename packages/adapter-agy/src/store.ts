import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { UserEnvironment } from '@multi-agent-mux/core/adapter';
import { findPaths, uuidPattern } from '@multi-agent-mux/core/adapter';

/** The folder of a home that is agy's alone. It shares the rest with Gemini CLI. */
export const appFolder = 'antigravity-cli';

/** No variable moves it. */
export const defaultHome = (env: UserEnvironment) => join(env.HOME, '.gemini');

export const appPath = (home: string, ...steps: string[]) => join(home, appFolder, ...steps);
export const databasePath = (home: string, id: string) => appPath(home, 'conversations', `${id}.db`);
export const lockPath = (home: string, id: string) => appPath(home, 'presence', `${id}.lock`);

const idsOf = (paths: string[], extension: string) =>
  paths.map((path) => basename(path, extension)).filter((id) => uuidPattern.test(id));

export const storedIds = (home: string) => idsOf(findPaths(appPath(home), 'conversations', /\.db$/), '.db');

/** Conversations from before the databases have only a `.pb`. */
export const isStored = (home: string, id: string) =>
  existsSync(databasePath(home, id)) || existsSync(appPath(home, 'conversations', `${id}.pb`));

/** The sub-agents of these conversations, and theirs. Only a note in the parent's folder tells one from a main one. */
export function subAgentsOf(home: string, parents: readonly string[]): string[] {
  const family = new Set(parents);
  const children = new Set<string>();
  for (const parent of family) {
    const notes = findPaths(appPath(home), 'brain', parent, '.system_generated', 'subagents', /\.json$/);
    for (const child of idsOf(notes, '.json')) {
      family.add(child);
      children.add(child);
    }
  }
  return [...children];
}
