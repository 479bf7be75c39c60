import { type HomeContext, linksTo, onlySettings, type Seed, type SeedContext } from '@multi-agent-mux/core/adapter';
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

export const sharedStateOf = (context: HomeContext) => onlySettings(readConfig(context, 'config.json'), sharedState);

/** Copilot would replace a link to either of the generated files with a copy. */
export function seedingList(context: SeedContext): Seed[] {
  if (context.isConfined) return linksTo(context.realHome, ['providers.json', 'local-models', 'azureml-models', 'pkg']);
  const file = (path: string, content: object): Seed => ({ kind: 'file', path, content: JSON.stringify(content) });
  return [
    ...linksTo(context.realHome, linked),
    file('config.json', sharedStateOf(context)),
    file('permissions-config.json', readConfig(context, 'permissions-config.json')),
  ];
}
