import { filterVariables, looksSecret, withoutUrlLogins } from '../sandbox/filtered-variables.js';
import type { Environment, UserEnvironment } from '../variables.js';

/** Where things are, and the settings with which agents reach the right model in the right way. */
const settings =
  /^(HOME|TMPDIR|TMUX_TMPDIR|XDG_\w+_HOME|DO_NOT_TRACK)$|_(BASE_URL|PROXY|MODEL|REGION|PROFILE|PROJECT_ID)$|(^|_)(DISABLE|USE)_/i;

/** The variables that the service gets. Its file can be read by others, so it holds only those that are known to be no secret. */
export function serviceVariables(env: UserEnvironment): UserEnvironment {
  const { inherited } = filterVariables(env, { own: [], granted: [] });
  const kept = Object.entries(env).filter(
    ([name, value]) =>
      (inherited.includes(name) || settings.test(name)) &&
      !/^(TERM|CI|NO_COLOR|FORCE_COLOR)$/.test(name) &&
      !looksSecret(name) &&
      value &&
      withoutUrlLogins(value) === value &&
      !/:\/\/.*\?|\p{Cc}/u.test(value),
  );
  return { ...Object.fromEntries(kept), HOME: env.HOME };
}

/**
 * Keys of a cloud that the service would lack. An agent that reaches its model there may also have a role or a profile,
 * so nothing shows beforehand whether it needs them.
 */
export const cloudKeysIn = (env: Environment) =>
  Object.keys(env).filter(
    (name) => /^(AWS|AZURE|GOOGLE)_|_(BEDROCK|FOUNDRY|VERTEX)_/.test(name) && looksSecret(name) && env[name],
  );
