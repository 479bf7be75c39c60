import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type HomeContext, type Problem, readText, type SessionContext } from '@multi-agent-mux/core/adapter';
import { settingsIn, stateOf } from './home.js';
import { logOf } from './store.js';

const loginVariables = ['GEMINI_API_KEY', 'GOOGLE_GENAI_USE_VERTEXAI', 'GOOGLE_GENAI_USE_GCA', 'CLOUD_SHELL'];

/** A login may be in the system's keychain, so the method that was chosen has to stand for it. */
export function checkLogin({ env, realHome }: HomeContext): Problem | undefined {
  const dotenv = [realHome, dirname(realHome)].map((folder) => readText(join(folder, '.env'))).join('\n');
  const hasVariable = loginVariables.some((name) => env[name] || dotenv.includes(`${name}=`));
  if (hasVariable || settingsIn(realHome).security?.auth?.selectedType) return undefined;
  return { message: 'Gemini CLI is not logged in.', hint: 'Run `gemini` once and sign in, or set GEMINI_API_KEY.' };
}

const hoursIn: Record<string, number> = { h: 1, d: 24, w: 7 * 24, m: 30 * 24 };

export async function expiresAt(context: SessionContext, id: string): Promise<number | undefined> {
  const { enabled = true, maxAge = '30d' } = settingsIn(stateOf(context)).general?.sessionRetention ?? {};
  const [, count, unit = ''] = /^(\d+)([hdwm])$/.exec(maxAge) ?? [];
  const [hours, log] = [hoursIn[unit], await logOf(context, id)];
  return enabled && hours && log ? statSync(log).mtimeMs + Number(count) * hours * 3_600_000 : undefined;
}
