import { join } from 'node:path';
import { type HomeContext, type Lenient, readText } from '@multi-agent-mux/core/adapter';
import { parse } from 'smol-toml';

interface Config {
  ui: { permission_mode: string };
  permission: { allow: string[] };
  auth: { auth_provider_command: string };
  model: Record<string, { api_key: string; env_key: string | string[] }>;
}

/** It only informs advice, so a file that does not parse counts as empty and is left for grok to report. */
export function userConfig({ realHome }: HomeContext): Lenient<Config> {
  const text = readText(join(realHome, 'config.toml')) ?? '';
  try {
    return parse(text) as Lenient<Config>;
  } catch {
    return {};
  }
}
