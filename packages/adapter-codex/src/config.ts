import { join, normalize } from 'node:path';
import type { SessionContext } from '@multi-agent-mux/core/adapter';
import { type HomeContext, type Lenient, MamError, readText, takeFlag } from '@multi-agent-mux/core/adapter';
import { parse } from 'smol-toml';

export type Keymap = Record<'composer' | 'global' | 'chat', Record<string, string | string[]>>;

export interface Config {
  tui: { keymap: Keymap };
  cli_auth_credentials_store: string;
  developer_instructions: string;
  sqlite_home: string;
  sandbox_mode: string;
  features: Record<string, boolean>;
  model_provider: string;
  model_providers: Record<string, { requires_openai_auth: boolean; env_key: string }>;
  sandbox_workspace_write: { writable_roots: string[] };
  shell_environment_policy: { set: { PATH: string }; include_only: string[] };
  mcp_servers: Record<string, { url: string }>;
  hooks: { state: Record<string, object> };
}

export const userConfig = ({ realHome }: HomeContext, file = 'config.toml') => readConfig(join(realHome, file));

export function readConfig(path: string): Lenient<Config> {
  try {
    return parse(readText(path) ?? '') as Lenient<Config>;
  } catch (error) {
    // The rest of the parser's message quotes the file, which may hold a key.
    throw new MamError(
      'failed',
      `Could not read ${path}: ${String(error).split('\n')[0]}`,
      'Correct the file, so that codex starts by itself.',
    );
  }
}

/** The settings of the profile that the session's arguments choose, which come before the user's own. */
export function profileConfig(context: SessionContext): Lenient<Config> {
  const profile = takeFlag([...context.args], '--profile') ?? takeFlag([...context.args], '-p');
  return profile ? userConfig(context, `${profile}.config.toml`) : {};
}

/** The entries of the home that a config names by a relative path, which codex looks for beside its link. */
export function namedEntries(value: unknown, key = ''): string[] {
  if (typeof value === 'object' && value)
    return Object.entries(value).flatMap(([name, inner]) => namedEntries(inner, name));
  if (typeof value !== 'string' || !/_(file|json|path)$/.test(key)) return [];
  const [first = ''] = normalize(value).split('/');
  return ['', '.', '..', '~'].includes(first) ? [] : [first];
}

/** Removes `-c KEY=VALUE` from `args`, and gives the text. As in codex, a value that is not TOML is taken as it is. */
export function takeOverride(args: string[], key: string): string | undefined {
  const index = args.findIndex((arg, at) => arg.startsWith(`${key}=`) && /^(-c|--config)$/.test(args[at - 1] ?? ''));
  if (index < 0) return undefined;
  const [, setting = ''] = args.splice(index - 1, 2);
  try {
    return String(parse(setting)[key]);
  } catch {
    return setting.slice(key.length + 1);
  }
}

/** A TOML value on one line, as `-c` takes it. JSON's strings, numbers and booleans are also TOML's. */
function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(',')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value).replaceAll('\x7f', '\\u007f');
  return `{${Object.entries(value)
    .map(([key, inner]) => `${inline(key)}=${inline(inner)}`)
    .join(',')}}`;
}

/** Settings for one launch, which codex saves nowhere. */
export function overrides(settings: Record<string, unknown>): string[] {
  return Object.entries(settings).flatMap(([key, value]) =>
    value === undefined ? [] : ['-c', `${key}=${inline(value)}`],
  );
}
