import type { Environment } from './variables.js';

/** The variables that may hold a token for a forge. */
export const tokenVariables = [
  'GH_TOKEN',
  'GITHUB_TOKEN',
  'GH_ENTERPRISE_TOKEN',
  'GITHUB_ENTERPRISE_TOKEN',
  'GITEA_TOKEN',
];

export const withoutTokens = <Env extends Environment>(env: Env) =>
  Object.fromEntries(Object.entries(env).filter(([name]) => !tokenVariables.includes(name))) as Env;
