import { userEnvironment } from '../platform/environment.js';
import { makePrivateDir, runtimeDir } from '../platform/paths.js';
import { knownWorkspaces } from '../sessions/context/known-workspaces.js';
import type { UserConfig } from '../store/settings/user-config.js';
import { userConfigOf } from '../store/settings/user-config.js';
import type { WorkspaceOptions } from './open.js';
export interface Places {
  /** Each workspace that this user has on this machine. */
  workspaces: string[];
  /** Those on other machines, from the user's configuration. */
  remotes: UserConfig['remotes'];
  /** A private folder whose path is short enough for sockets. */
  socketFolder: string;
}

/** Where this user has teams. */
export async function findPlaces({
  env: given = process.env,
  onWarning,
}: Pick<WorkspaceOptions, 'env' | 'onWarning'> = {}): Promise<Places> {
  const env = userEnvironment(given, []);
  const { remotes } = await userConfigOf({ env, warn: (message) => onWarning?.(message) });
  makePrivateDir(runtimeDir(env));
  return { workspaces: knownWorkspaces(env), remotes, socketFolder: runtimeDir(env) };
}
