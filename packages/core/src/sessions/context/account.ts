import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { MamError } from '../../platform/errors.js';
import { isSameFile } from '../../platform/same-file.js';
import type { Environment, UserEnvironment } from '../../platform/variables.js';
import type { Session } from '../../store/session-row.js';
import { readEnvFile } from '../../store/settings/given.js';
import type { Settings } from '../../store/settings/table.js';
import type { LoadedAdapter } from './adapters.js';
import type { Context } from './context.js';

// A session keeps the account that it was created with, whichever shell launches it later.

export type Account = Pick<Session, 'realHome' | 'homeEnv'>;

/** The session's own variables: those of its file, then those given one by one. */
export function variablesOf({ paths }: Context, { env, envFile }: Settings): Record<string, string> {
  return { ...(envFile !== null && readEnvFile(resolve(paths.workspace, envFile))), ...env };
}

/** The same for a session that is only looked at, whose file may be gone by now. */
export function knownVariablesOf(context: Context, settings: Settings): Record<string, string> {
  try {
    return variablesOf(context, settings);
  } catch {
    return settings.env;
  }
}

export function withAccount(env: UserEnvironment, { homeEnv }: Pick<Account, 'homeEnv'>): UserEnvironment {
  return {
    ...env,
    ...Object.fromEntries(Object.entries(homeEnv ?? {}).map(([name, value]) => [name, value ?? undefined])),
  };
}

const isSameHome = (first: string, second: string) => first === second || isSameFile(first, second);

/** The account that an environment gives the agent, or the variables under which it has the home `wanted`. */
export function accountIn(adapter: LoadedAdapter, env: UserEnvironment, wanted?: string): Promise<Account> {
  return adapter.ask((agent) => {
    const valuesIn = (source: Environment) =>
      Object.fromEntries(agent.homeVariables().map((name) => [name, source[name] ?? null]));
    const homeUnder = (homeEnv: Account['homeEnv']) => agent.realHome(withAccount(env, { homeEnv }));
    if (wanted === undefined) return { realHome: agent.realHome(env), homeEnv: valuesIn(env) };
    // The default home is tried without any variable, because some agents lay it out differently once one names it.
    const homeEnv = [valuesIn(env), valuesIn({})].find((values) => isSameHome(homeUnder(values), wanted));
    return homeEnv
      ? { realHome: homeUnder(homeEnv), homeEnv }
      : { realHome: wanted, homeEnv: valuesIn(agent.environmentFor(wanted)) };
  });
}

/** An agent that is logged in by a variable may never have made its home. That one has given no seed and holds no conversation. */
export function isHomeGone({ settings, isolation, conversation, realHome }: Session, home = realHome): boolean {
  const wasUsed = settings.home !== null || (settings.sharedHome ? conversation?.wasStored : isolation?.hadHome);
  return Boolean(wasUsed) && !existsSync(home);
}

/** The account of a session's next launch: the recorded one, unless `set --home` has named another. */
export async function nextAccount(context: Context, adapter: LoadedAdapter, session: Session): Promise<Account> {
  const { home } = session.settings;
  const wanted = home === null ? session.realHome : resolve(context.paths.workspace, home);
  if (isHomeGone(session, wanted)) throw homeIsGone(session, wanted);
  return accountIn(adapter, withAccount(context.env, session), wanted);
}

export function homeIsGone({ name, agent }: Session, home: string): MamError {
  return new MamError(
    'login-unavailable',
    `The ${agent} home of ${name}, ${home}, is gone, and mam does not choose another account by itself.`,
    `Put it back, or name its new place with \`mam set ${name} --home DIR\`.`,
  );
}
