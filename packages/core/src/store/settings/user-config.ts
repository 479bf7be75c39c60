import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { MamError, unlessMissing } from '../../platform/errors.js';
import type { AttachKeys } from '../../platform/hosts/host.js';
import { userConfigDir } from '../../platform/paths.js';
import type { Price } from '../../platform/prices.js';
import type { Environment } from '../../platform/variables.js';

export interface UserConfig {
  /** Whether to notify, or the command or the URL of the ntfy topic that does so in place of the desktop's notifier. */
  notify: boolean | string;
  /** How many messages one session may send another in this time, with no person involved. */
  runaway: { messages: number; minutes: number } | false;
  /** In `attach`, they go to the next session that needs a person, and back. */
  keys: AttachKeys;
  /** Workspaces on other machines. `program` is the mam there, if that is not on PATH. */
  remotes: { address: string; program?: string }[];
  /** By model. They take the place of list prices. */
  prices: Record<string, Price>;
}

const usualRate = { messages: 30, minutes: 10 };
const defaults: UserConfig = {
  notify: true,
  runaway: usualRate,
  keys: { next: 'F8', back: 'F7' },
  remotes: [],
  prices: {},
};

export const userConfigPath = (env: Environment) => join(userConfigDir(env), 'config.yaml');

export async function readUserConfig(env: Environment): Promise<UserConfig> {
  const path = userConfigPath(env);
  const bytes = unlessMissing(() => readFileSync(path));
  if (!bytes) return defaults;
  // The parser and the validator are large, and most users have no such file.
  const {
    notify = defaults.notify,
    runaway,
    keys,
    remotes,
    prices,
  } = (await import('./config-file.js')).parseConfig(path, bytes);
  return {
    notify,
    runaway: runaway !== false && { ...usualRate, ...runaway },
    keys: { ...defaults.keys, ...keys },
    prices: prices ?? {},
    remotes: (remotes ?? []).map((remote) => (typeof remote === 'string' ? { address: remote } : remote)),
  };
}

/** A mistake in the file must not stop a team that has been left alone, so it is only a warning here. */
export function userConfigOf(context: { env: Environment; warn(message: string): void }): Promise<UserConfig> {
  return readUserConfig(context.env).catch((error) => {
    const { message, hint } = MamError.from(error);
    context.warn(`${message}. ${hint}`);
    return defaults;
  });
}
