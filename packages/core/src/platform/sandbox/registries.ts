import { readText } from '../files.js';
import type { UserEnvironment } from '../variables.js';
import { looksSecret, withoutUrlLogins } from './filtered-variables.js';

import { publicRegistries, settingsFiles } from './toolchains.js';

// The user's settings for their package managers, and the hosts that those name.

/** Settings that would need a key, or a folder outside the sandbox. */
const unusable = /^(extraheader|gpgsign|store-dir|cache-dir|target-dir)$/i;

/** Maven's settings without their comments and logins, and without what leads out of the sandbox. */
function withoutXmlLogins(text: string): string {
  return text
    .replace(/<!--[\s\S]*?-->|<(servers|proxies|localRepository)\b[\s\S]*?<\/\1\s*>/g, '')
    .replace(/<([\w.-]+)>(?:<!\[CDATA\[[\s\S]*?\]\]>|[^<])*<\/\1>/g, (all, name) => (looksSecret(name) ? '' : all));
}

/** A file of settings without its comments and logins. Except in XML, a name is followed by `=`, `:` or a quoted value. */
export function withoutLogins(text: string): string {
  if (/^\s*</.test(text)) return withoutUrlLogins(withoutXmlLogins(text));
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
    // Through the user's own proxy, every host could be reached. The others name people's home pages and XML's schemas.
    .filter((line) => !/^[^=]*((?<!go)proxy|author)|xmlns|xsi:|\.xsd/i.test(line))
    .flatMap((line) => line.match(/https?:\/\/[^\s"',|<]+/g) ?? [])
    .flatMap((address) => (URL.canParse(address) ? new URL(address) : []));
  const isLocal = ({ hostname }: URL) => ['localhost', '127.0.0.1'].includes(hostname);
  return {
    hosts: [...new Set([...publicRegistries, ...urls.flatMap((url) => (isLocal(url) ? [] : url.host))])],
    ports: [...new Set(urls.flatMap((url) => (isLocal(url) && url.port ? Number(url.port) : [])))],
  };
}
