import { type HomeContext, linksTo, readJson, type Seed } from '@multi-agent-mux/core/adapter';
import { appFolder, appPath } from './store.js';

const inApp = (...names: string[]) => names.map((name) => `${appFolder}/${name}`);

export const credentialFiles = ['oauth_creds.json', ...inApp('antigravity-oauth-token', 'mcp_oauth_tokens.json')];

const shared = [
  ...credentialFiles,
  ...['google_accounts.json', 'installation_id', 'config', 'GEMINI.md', 'AGENTS.md', 'skills'],
  // Never all of cache/: it also holds the last conversation of each folder.
  ...inApp('installation_id', 'skills', 'keybindings.json', 'cache/onboarding.json'),
];

/** What Gemini CLI and the Antigravity editor keep in the same home. */
export const privateEntries = [
  ...['antigravity*', 'settings.json', 'state.json*', 'projects.json*', 'trustedFolders.json*'],
  ...['tmp', 'history', 'extensions', 'commands', 'agents', 'policies', 'acknowledgments', 'bin', 'whisper_models'],
  ...['.env', 'gemini-credentials.json', 'mcp-oauth-tokens.json', 'a2a-oauth-tokens.json', 'cli-browser-profile'],
  ...['keybindings.json', 'theme.json', 'trusted_hooks.json', 'mcp-server-enablement.json'],
  ...['extension_integrity.json', 'integrity.key', 'policy_integrity.json'],
];

export const userSettings = ({ realHome }: HomeContext) =>
  readJson<{ modelProvider: string; editorMode: string }>(appPath(realHome, 'settings.json')) ?? {};

export function seedingList(context: HomeContext): Seed[] {
  // Not a link, because agy saves the answer to its trust dialog here. The survey would hold up every message.
  const content = JSON.stringify({ ...userSettings(context), showFeedbackSurvey: false }, null, 2);
  return [...linksTo(context.realHome, shared), { kind: 'file', path: `${appFolder}/settings.json`, content }];
}
