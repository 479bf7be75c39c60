import { join, resolve } from 'node:path';
import {
  type HomeContext,
  type Key,
  keysFrom,
  type Problem,
  readJson,
  readText,
  type SessionContext,
  type UserEnvironment,
} from '@multi-agent-mux/core/adapter';

const withoutTilde = (path: string, { HOME }: UserEnvironment) => path.replace(/^~(?=\/|$)/, () => HOME);

export function agentFolder(env: UserEnvironment): string {
  return resolve(withoutTilde(env.PI_CODING_AGENT_DIR || '~/.pi/agent', env));
}

/** The one folder in which the user has pi keep all conversations, if they have chosen one. */
export function chosenSessionFolder({ env, cwd, realHome }: SessionContext): string | undefined {
  const settingIn = (folder: string) => readJson<{ sessionDir: unknown }>(join(folder, 'settings.json'))?.sessionDir;
  const chosen = env.PI_CODING_AGENT_SESSION_DIR || (settingIn(join(cwd, '.pi')) ?? settingIn(realHome));
  return chosen && typeof chosen === 'string' ? resolve(cwd, withoutTilde(chosen, env)) : undefined;
}

/** The keys that the user has given to one of pi's actions. */
export function boundKeys({ realHome }: HomeContext, action: string): Key[] | undefined {
  const bindings = readJson<Record<string, unknown>>(join(realHome, 'keybindings.json'))?.[action];
  return keysFrom([bindings].flat().filter((binding) => typeof binding === 'string'));
}

const loginVariable =
  /_API_KEY$|^(ANTHROPIC_\w*TOKEN\w*|COPILOT_GITHUB_TOKEN|HF_TOKEN|GOOGLE_APPLICATION_CREDENTIALS|AWS_(PROFILE|ACCESS_KEY_ID|\w*TOKEN\w*))$/;

export function checkLogin({ env, realHome }: HomeContext): Problem | undefined {
  const hasLogin =
    Object.keys(readJson<object>(join(realHome, 'auth.json')) ?? {}).length > 0 ||
    readText(join(realHome, 'models.json'))?.includes('"apiKey"') ||
    Object.entries(env).some(([name, value]) => value && loginVariable.test(name));
  if (hasLogin) return undefined;
  return { message: `pi has no login in ${realHome}, and no API key is set.`, hint: 'Run pi, and type /login.' };
}
