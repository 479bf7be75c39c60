import { type HomeContext, linksTo, type Seed } from '@multi-agent-mux/core/adapter';
import { readConfig } from './config.js';

const linked = [
  ...['settings.json', 'providers.json', 'mcp-config.json', 'lsp-config.json', 'mcp-oauth-config', 'mcp-secrets'],
  ...['copilot-instructions.md', 'instructions', 'agents', 'skills', 'hooks', 'extensions'],
  ...['installed-plugins', 'plugin-data', 'ide', 'local-models', 'azureml-models', 'pkg'],
];

export const privateEntries = [
  ...['session-state', 'session-store.db*', 'command-history-state*', 'open-sessions-state.json*'],
  ...['sidebar-sessions-state', 'logs', 'crash-context', 'servers', 'restart', '*.lock'],
];

/** The same file can hold a token, so only what is known to be no secret is taken from it. */
const sharedState = [
  ...['loggedInUsers', 'lastLoggedInUser', 'trustedFolders', 'installedPlugins'],
  ...['firstLaunchAt', 'appTipShown', 'askedSetupTerminals'],
];

/** Copilot would replace a link to either of the generated files with a copy. */
export function seedingList(context: HomeContext): Seed[] {
  const state = Object.entries(readConfig(context, 'config.json')).filter(([key]) => sharedState.includes(key));
  const file = (path: string, content: object): Seed => ({ kind: 'file', path, content: JSON.stringify(content) });
  return [
    ...linksTo(context.realHome, linked),
    file('config.json', Object.fromEntries(state)),
    file('permissions-config.json', readConfig(context, 'permissions-config.json')),
  ];
}
