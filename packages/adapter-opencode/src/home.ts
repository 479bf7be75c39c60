import { join, resolve } from 'node:path';
import type { HomeContext, SessionContext, UserEnvironment } from '@multi-agent-mux/core/adapter';

const xdg = (variable: string, fallback: string) => (env: UserEnvironment) =>
  resolve(env[variable] || join(env.HOME, fallback), 'opencode');

export const dataFolder = xdg('XDG_DATA_HOME', '.local/share');
export const stateFolder = xdg('XDG_STATE_HOME', '.local/state');
export const configFolder = xdg('XDG_CONFIG_HOME', '.config');

export const userDatabase = ({ env, realHome }: HomeContext) => resolve(realHome, env.OPENCODE_DB || 'opencode.db');

export function databasePath(context: SessionContext): string {
  return context.root ? join(context.root, 'opencode.db') : userDatabase(context);
}
