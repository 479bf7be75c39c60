import { execFileSync } from 'node:child_process';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import type { Environment, LaunchContext, Lenient } from '@multi-agent-mux/core/adapter';
import { findPaths, overridden, parseJson, readText } from '@multi-agent-mux/core/adapter';

// An administrator's settings outrank mam's, even under `--restricted`.

interface Managed {
  env: Environment;
  permissions: { allow: string[]; additionalDirectories: string[] };
  hooks: Record<string, { hooks: { args: string[] }[] }[]>;
  enabledPlugins: Record<string, boolean>;
  policyHelper: unknown;
}

function managedFiles({ realHome, home }: LaunchContext): string[] {
  const folder = process.platform === 'darwin' ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code';
  const profiles = ['.', userInfo().username].map((user) => join('/Library/Managed Preferences', user));
  return [
    join(folder, 'managed-settings.json'),
    ...findPaths(folder, 'managed-settings.d', /\.json$/),
    ...profiles.flatMap((path) => findPaths(path, 'com.anthropic.claudecode.plist')),
    // What Claude Code has last fetched from the organisation's account.
    ...[realHome, home].map((path) => join(path, 'remote-settings.json')),
  ];
}

const textOf = (path: string) =>
  path.endsWith('.plist')
    ? execFileSync('/usr/bin/plutil', ['-convert', 'json', '-o', '-', path], { encoding: 'utf8' })
    : readText(path);

/** The first setting that widens the file tools, replaces the shell, or runs a program without it. */
function wideningIn({ env = {}, permissions = {}, ...more }: Lenient<Managed>): string | undefined {
  const hooks = Object.values(more.hooks ?? {}).flatMap((groups = []) => groups.flatMap((it) => it.hooks ?? []));
  const found = {
    'permissions.additionalDirectories': permissions.additionalDirectories?.length,
    'permissions.allow': permissions.allow?.some((rule) => /^(Read|Edit|Write|Glob|Grep|mcp__|\*)/.test(rule)),
    'A hook with `args`': hooks.some(({ args }) => args),
    enabledPlugins: Object.values(more.enabledPlugins ?? {}).some(Boolean),
    policyHelper: more.policyHelper,
  };
  const variable = Object.keys(env).find((name) => /^CLAUDE_CODE_SHELL|^SHELL$/.test(name));
  return variable ? `env.${variable}` : Object.entries(found).find(([, isSet]) => isSet)?.[0];
}

export function refuseIfOverridden(context: LaunchContext): void {
  for (const path of managedFiles(context)) {
    const setting = wideningIn(parseJson<Managed>(textOf(path)) ?? {});
    if (setting) throw overridden(setting, path);
  }
}
