import { dirname, join } from 'node:path';
import { linksTo, type Seed, type SeedContext } from '@multi-agent-mux/core/adapter';
import { stateFolder } from './home.js';
import { trustListOf, trustListVariable } from './trust.js';

const logins = [
  'oauth_creds.json',
  'gemini-credentials.json',
  'mcp-oauth-tokens.json',
  'a2a-oauth-tokens.json',
  '.env',
];

const account = [...logins, 'keybindings.json', 'google_accounts.json', 'installation_id'];

const shared = [
  ...account,
  ...['settings.json', 'theme.json', 'GEMINI.md'],
  ...['AGENTS.md', 'commands', 'skills', 'agents', 'policies', 'extensions', 'acknowledgments', 'trusted_hooks.json'],
  ...['extension_integrity.json', 'integrity.key', 'policy_integrity.json', 'mcp-server-enablement.json'],
  ...['bin', 'whisper_models'],
];

const inState = (name: string) => `${stateFolder}/${name}`;

export const credentialFiles = [...logins.map(inState), '.env'];

export const privateEntries = [
  ...['tmp', 'history', 'projects.json*', 'state.json*', 'cli-browser-profile', 'trustedFolders.json*'],
  // These are agy's and the Antigravity editor's.
  ...['antigravity*', 'config'],
  // `doctor` matches the first step of a seed's path, and in a root these are one step deeper than in the real home.
  ...shared,
];

export function seedingList(context: SeedContext): Seed[] {
  const { realHome } = context;
  return [
    ...(context.isConfined ? account : shared).map(
      (name): Seed => ({ kind: 'link', path: inState(name), target: join(realHome, name) }),
    ),
    ...linksTo(dirname(realHome), ['.agents', '.env']),
    {
      kind: 'redirect',
      path: inState('trustedFolders.json'),
      variable: trustListVariable,
      value: trustListOf(context),
    },
  ];
}
