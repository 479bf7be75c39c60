import { join } from 'node:path';
import { type HomeContext, type Lenient, type Problem, readJson, readText } from '@multi-agent-mux/core/adapter';
import { parseDocument } from 'yaml';

interface Config {
  model: string | { provider: string; base_url: string; api_key: string; context_length: number };
  agent: { system_prompt: string };
  terminal: { backend: string };
  sessions: { auto_prune: boolean; retention_days: number };
}

/** Hermes falls back to its defaults if the file is broken, and so does this. */
export function userConfig({ realHome }: HomeContext): Lenient<Config> {
  const text = readText(join(realHome, 'config.yaml')) ?? '';
  const document = parseDocument(text, { version: '1.1', uniqueKeys: false });
  return (document.errors.length === 0 && document.toJS()) || {};
}

export function checkLogin(context: HomeContext): Problem | undefined {
  const { env, realHome } = context;
  const { model } = userConfig(context);
  const auth = readJson<{ providers: object; credential_pool: object }>(join(realHome, 'auth.json'));
  const variables = [
    ...Object.entries(env).map(([name, value = '']) => `${name}=${value}`),
    readText(join(realHome, '.env')),
  ];
  const isLoggedIn =
    Object.keys({ ...auth?.providers, ...auth?.credential_pool }).length > 0 ||
    readJson(join(realHome, '.anthropic_oauth.json')) ||
    /^(export )?\w*(_API_KEY|ANTHROPIC_TOKEN|OPENAI_BASE_URL)=["']?\w/m.test(variables.join('\n')) ||
    (typeof model === 'object' && (model?.api_key || model?.provider === 'custom'));
  return isLoggedIn ? undefined : { message: 'Hermes has no provider login', hint: 'Run `hermes setup`.' };
}
