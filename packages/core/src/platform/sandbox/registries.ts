import { join } from 'node:path';
import { readText } from '../files.js';
import type { UserEnvironment } from '../variables.js';
import { looksSecret, withoutUrlLogins } from './filtered-variables.js';

// What package managers need in the sandbox: the user's settings, the hosts that those name, and a cache.

const publicRegistries = [
  ...['registry.npmjs.org', 'registry.yarnpkg.com', 'repo.yarnpkg.com', 'nodejs.org'],
  ...['pypi.org', 'files.pythonhosted.org', 'proxy.golang.org', 'sum.golang.org'],
  ...['index.crates.io', 'static.crates.io', 'repo.maven.apache.org', 'repo1.maven.org'],
  ...['rubygems.org', 'index.rubygems.org', 'repo.hex.pm', 'builds.hex.pm'],
];

export const pnpmSettings = '.config/pnpm/rc';

/** By its path in a private home, each of the user's files of settings. */
export function settingsFiles(env: UserEnvironment): Record<string, string> {
  const config = env.XDG_CONFIG_HOME || join(env.HOME, '.config');
  const cargo = env.CARGO_HOME || join(env.HOME, '.cargo');
  const inConfig = ['pnpm/rc', 'pip/pip.conf', 'uv/uv.toml', 'go/env', 'git/config'];
  return {
    ...Object.fromEntries(inConfig.map((path) => [`.config/${path}`, join(config, path)])),
    ...Object.fromEntries(['.gitconfig', '.yarnrc', '.yarnrc.yml'].map((path) => [path, join(env.HOME, path)])),
    '.npmrc': env.npm_config_userconfig || env.NPM_CONFIG_USERCONFIG || join(env.HOME, '.npmrc'),
    '.pip/pip.conf': env.PIP_CONFIG_FILE || join(env.HOME, '.pip', 'pip.conf'),
    '.cargo/config.toml': join(cargo, 'config.toml'),
    '.cargo/config': join(cargo, 'config'),
  };
}

/** Settings that would need a key, or a folder outside the sandbox. */
const unusable = /^(extraheader|gpgsign|store-dir|cache-dir|target-dir)$/i;

/** A file of settings without its comments and logins. In all these formats a name is followed by `=`, `:` or a quoted value. */
export function withoutLogins(text: string): string {
  const isKept = (line: string) => {
    const names = line.replace(/\w+:\/\/\S+/g, '').match(/[\w-]+(?="?\s*[=:]|"?\s+")/g) ?? [];
    return !/^\s*[#;]/.test(line) && !names.some((name) => looksSecret(name) || unusable.test(name));
  };
  return withoutUrlLogins(text.split(/\r?\n/).filter(isKept).join('\n'));
}

const namesRegistry = /^(npm_config_|pnpm_config_|yarn_|corepack_|pip_|uv_|cargo_regist|goproxy|gosumdb)/i;

/** The public registries and the user's own. One on this machine's loopback is a port. */
export function registriesOf(env: UserEnvironment): { hosts: string[]; ports: number[] } {
  const files = Object.entries(settingsFiles(env)).flatMap(([name, path]) => (name.includes('git') ? [] : path));
  const texts = [
    ...[...files, '/etc/pip.conf', '/etc/npmrc'].flatMap((path) => withoutLogins(readText(path) ?? '').split('\n')),
    ...Object.entries(env).flatMap(([name, value]) => (namesRegistry.test(name) ? `${name}=${value}` : [])),
  ];
  const urls = texts
    // Through the user's own proxy, every host could be reached. The other settings name people's home pages.
    .filter((line) => !/^[^=]*((?<!go)proxy|author)/i.test(line))
    .flatMap((line) => line.match(/https?:\/\/[^\s"',|]+/g) ?? [])
    .flatMap((address) => (URL.canParse(address) ? new URL(address) : []));
  const isLocal = ({ hostname }: URL) => ['localhost', '127.0.0.1'].includes(hostname);
  return {
    hosts: [...new Set([...publicRegistries, ...urls.flatMap((url) => (isLocal(url) ? [] : url.host))])],
    ports: [...new Set(urls.flatMap((url) => (isLocal(url) && url.port ? Number(url.port) : [])))],
  };
}

/** By its path in a private home, each folder of the cache that it leads to. */
export const cacheLinks = {
  '.cache': 'xdg',
  '.cargo/registry': 'cargo-registry',
  '.m2': 'maven',
  '.gradle': 'gradle',
  '.yarn': 'yarn',
};

/** These outrank the places that the user's settings name. */
export const cacheVariables = (cache: string) => ({
  npm_config_cache: join(cache, 'npm'),
  pnpm_config_store_dir: join(cache, 'pnpm'),
  GOPATH: join(cache, 'go'),
  GOMODCACHE: join(cache, 'go', 'pkg', 'mod'),
  GOCACHE: join(cache, 'go-build'),
});
