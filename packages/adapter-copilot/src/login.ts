import type { HomeContext, Problem } from '@multi-agent-mux/core/adapter';
import { hasEntries, readConfig } from './config.js';

const loginVariables = [
  'COPILOT_GITHUB_TOKEN',
  'GH_TOKEN',
  'GITHUB_TOKEN',
  'COPILOT_PROVIDER_BASE_URL',
  'COPILOT_PROVIDERS_CONFIG',
];

const needsNoStoredLogin = (context: HomeContext) =>
  loginVariables.some((name) => context.env[name]) || hasEntries(readConfig(context, 'providers.json').providers);

/** Copilot offers to store its token so where there is no keychain. */
export function hasOnlyPlainTextLogin(context: HomeContext): boolean {
  const { authTokens, copilotTokens } = readConfig(context, 'config.json');
  return [authTokens, copilotTokens].some(hasEntries) && !needsNoStoredLogin(context);
}

export function checkLogin(context: HomeContext): Problem | undefined {
  const { loggedInUsers, lastLoggedInUser } = readConfig(context, 'config.json');
  if (needsNoStoredLogin(context) || [loggedInUsers, lastLoggedInUser].some(hasEntries)) return undefined;
  return {
    message: 'copilot has no login of its own',
    hint: 'Run `copilot login`, unless it uses the login of `gh`.',
  };
}
