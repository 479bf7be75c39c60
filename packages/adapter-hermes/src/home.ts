import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { type HomeContext, linksTo, readText, type Seed, type UserEnvironment } from '@multi-agent-mux/core/adapter';

/** The folder that holds the installation and every profile. */
const baseOf = (home: string) => (basename(dirname(home)) === 'profiles' ? dirname(dirname(home)) : home);

/** The home that a plain `hermes` uses, which `hermes profile use` can move. */
export function realHome(env: UserEnvironment): string {
  const home = resolve(env.HERMES_HOME || join(env.HOME, '.hermes'));
  const profile = baseOf(home) === home ? readText(join(home, 'active_profile'))?.trim() : undefined;
  const folder = profile && /^[a-z0-9][\w-]*$/.test(profile) && join(home, 'profiles', profile);
  return folder && existsSync(folder) ? folder : home;
}

/** Hermes writes through a link and keeps it, so these can be linked. */
export const credentialFiles = ['auth.json', '.env', '.anthropic_oauth.json', 'mcp-tokens'];

const settings = ['config.yaml', 'SOUL.md', 'skills', 'skill-bundles', 'plugins', 'hooks', 'scripts', 'skins', 'pets'];
// The lock is looked for beside the link, and must be the one that guards the real login.
const guards = ['auth.lock', 'shell-hooks-allowlist.json'];
// Without these, each new root would ask the network at start-up.
const caches = ['.update_check', 'models_dev_cache.json', 'context_length_cache.yaml', 'provider_models_cache.json'];
const installation = ['installs', 'tools', 'bin', 'node', 'node_modules', 'mcp-installs', '.install_method'];

export const privateEntries = [
  ...['*.db', '*.db-*', 'sessions', 'session-exports', 'terminal-sessions', 'runtime', 'state', 'checkpoints'],
  ...['memories', 'cron', 'logs', '*.log', 'pastes', '.hermes_history', 'images', 'sandboxes', 'processes.json'],
  ...['cache', '*_cache', '*_cache.json', '.skills_prompt_snapshot.json', 'backups', '*.bak*', '*.lock', '*.pid'],
  ...['hermes-agent', 'profiles', 'active_profile', 'pairing', 'pending', 'gateway*', 'kanban', 'whatsapp'],
];

export function seedingList({ env, realHome }: HomeContext): Seed[] {
  const base = baseOf(realHome);
  const sharedLogin = env.HERMES_SHARED_AUTH_DIR || join(base, 'shared');
  return [
    ...linksTo(realHome, [...credentialFiles, ...settings, ...guards, ...caches]),
    ...linksTo(base, installation),
    { kind: 'redirect', path: 'shared', variable: 'HERMES_SHARED_AUTH_DIR', value: sharedLogin },
  ];
}
