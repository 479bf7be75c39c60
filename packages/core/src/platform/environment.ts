import { userInfo } from 'node:os';
import { parseJson } from './files.js';
import { launchVariable } from './processes/end-processes.js';
import type { Environment, UserEnvironment } from './variables.js';

/** Set in every pane: the values that the user had for the variables that the launch changed. */
export const outerVariable = 'MAM_OUTER_ENV';

export const sessionVariables = ['MAM_WORKSPACE', 'MAM_SESSION', 'MAM_GENERATION', launchVariable, outerVariable];

/** They describe the caller's terminal, and would let an agent's own tmux or herdr calls reach it. */
const terminalVariable =
  /^(TERM|TERM_PROGRAM(_VERSION)?|TMUX(_PANE)?|COLUMNS|LINES|(OLD)?PWD|_|HERDR_(ENV|SESSION|SOCKET_PATH|BIN_PATH|\w+_ID))$/;

const keep = (env: Environment, test: (name: string, value: string) => boolean): Record<string, string> =>
  Object.fromEntries(
    Object.entries(env).flatMap(([name, value]) =>
      typeof value === 'string' && test(name, value) ? [[name, value]] : [],
    ),
  );

/** The environment as the user had it, also when mam is called from inside a session or another agent. */
export function userEnvironment(env: Environment, agentVariables: readonly string[]): UserEnvironment {
  const outer = parseJson<Environment>(env[outerVariable]);
  const own = keep(env, (name) => !agentVariables.includes(name) && !sessionVariables.includes(name));
  // An agent hands its children further paths into its root, under names that no launch set.
  const restored = keep(
    { ...own, ...outer },
    (name, value) => name === 'PATH' || !value.includes('/.mam/agent_homes/'),
  );
  return { ...restored, HOME: restored.HOME || userInfo().homedir };
}

export function paneEnvironment(user: Environment, changes: Environment): Record<string, string> {
  const changed = Object.keys(changes).filter((name) => !sessionVariables.includes(name));
  const outer = JSON.stringify(Object.fromEntries(changed.map((name) => [name, user[name] ?? null])));
  const inherited = keep(user, (name) => !terminalVariable.test(name));
  // A shell cannot export other names, such as those of exported bash functions.
  return keep({ ...inherited, ...changes, [outerVariable]: outer }, (name) => /^[A-Za-z_]\w*$/.test(name));
}
