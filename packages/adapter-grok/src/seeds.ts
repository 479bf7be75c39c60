import { join } from 'node:path';
import { type HomeContext, linksTo, type Seed, type SeedContext } from '@multi-agent-mux/core/adapter';

const shared = [
  ...['config.toml', 'managed_config.toml', 'requirements.toml', 'pager.toml', 'sandbox.toml', 'lsp.json'],
  ...['trusted_folders.toml', 'mcp_credentials.json', 'hooks', 'hooks-paths', 'disabled-hooks'],
  ...['AGENTS.md', 'rules', 'skills', 'commands', 'agents', 'personas', 'workflows', 'plugins', 'installed-plugins'],
  // Without it, npm's launcher unpacks the whole program into each root.
  'bin',
];

export const privateEntries = [
  ...['sessions', 'memory', 'memory-v2', 'logs', 'memtrace', 'active_sessions.*', 'leader*', 'worktrees*', 'grove'],
  ...['docs', 'README.md', 'agent_id', 'slash-mru.json', '.metadata_version', '*.lock', '*cache*', 'downloads'],
];

export const loginPath = ({ env, realHome }: HomeContext) => env.GROK_AUTH_PATH || join(realHome, 'auth.json');

export function seedingList(context: SeedContext): Seed[] {
  return [
    // Grok would replace a linked login with a private copy.
    { kind: 'redirect', path: 'auth.json', variable: 'GROK_AUTH_PATH', value: loginPath(context) },
    ...linksTo(context.realHome, context.isConfined ? ['managed_config.toml', 'requirements.toml', 'bin'] : shared),
  ];
}
