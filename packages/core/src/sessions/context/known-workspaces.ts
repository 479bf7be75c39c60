import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { dayMs } from '../../platform/clock.js';
import { listNames, readText } from '../../platform/files.js';
import { writeInto } from '../../platform/folders.js';
import { shortHash } from '../../platform/hashes.js';
import { pathsOf, userStateDir } from '../../platform/paths.js';
import type { UserEnvironment } from '../../platform/variables.js';
import type { Context } from './context.js';

// Each workspace has a file in the user's state folder that holds its path. That is how `--everywhere` finds them all.

const folderOfIndex = (env: UserEnvironment) => join(userStateDir(env), 'workspaces');
const listedFact = 'listedAs';
/** Someone may have emptied the state folder, so the file is written again after this long. */
const renewalMs = dayMs;

export function announceWorkspace({ registry, env, paths, caller, clock }: Context): void {
  const entry = `${Math.floor(clock.now() / renewalMs)} ${folderOfIndex(env)} ${paths.workspace}`;
  // An agent's sandbox may not write there.
  if (caller || registry.fact(listedFact) === entry) return;
  registry.setFact(listedFact, entry);
  writeInto(folderOfIndex(env), shortHash(paths.workspace), paths.workspace);
}

/** The file of one that is missing stays, because its disk may only be unplugged. */
export function knownWorkspaces(env: UserEnvironment): string[] {
  const folder = folderOfIndex(env);
  const paths = listNames(folder).flatMap((name) => readText(join(folder, name)) ?? []);
  return [
    ...new Set(paths.filter((path) => existsSync(pathsOf(path).registry)).map((path) => realpathSync.native(path))),
  ].sort();
}
