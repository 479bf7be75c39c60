import type { Git } from '../../git/git.js';
import { fetchBranch, RemoteError, tryPush } from '../../git/remote.js';
import type { Clock } from '../../platform/clock.js';
import { MamError } from '../../platform/errors.js';
import { tokenVariables, withoutTokens } from '../../platform/forge-tokens.js';
import { randomHex } from '../../platform/hashes.js';
import { outputOf } from '../../platform/run.js';
import type { Environment } from '../../platform/variables.js';
import { gitIn } from '../../sessions/worktrees/find.js';
import { baseRemoteOf, type ForgeAddress } from '../../store/forge-row.js';
import type { Loop, Policy } from '../../store/loop-row.js';
import type { WorkContext } from '../context.js';
import { masked } from '../secrets.js';
import type { Forge } from './forge.js';
import { ForgeError } from './forge.js';

// Connects to a forge. The token is kept in memory only.

export interface Connection {
  forge: Forge;
  /** git in the workspace, able to reach `origin`. */
  git: Git;
  address: ForgeAddress;
}

/** A token may be replaced, and a user's rights may change. */
const keptMs = 10 * 60_000;

/** From a variable, else from `gh`, else from git's credential helper. */
export async function findToken(
  { kind, url, takesAnyToken }: ForgeAddress,
  env: Environment,
  cwd: string,
): Promise<string | undefined> {
  const { host } = new URL(url);
  const ofEnterprise = host === 'github.com' ? [] : [env.GH_ENTERPRISE_TOKEN, env.GITHUB_ENTERPRISE_TOKEN];
  const variables =
    kind === 'gitea'
      ? [env.GITEA_TOKEN]
      : [...ofEnterprise, ...(takesAnyToken ? [env.GH_TOKEN, env.GITHUB_TOKEN] : [])];
  const unasked = { ...withoutTokens(env), GIT_TERMINAL_PROMPT: '0', GIT_ASKPASS: '', GCM_INTERACTIVE: 'never' };
  return (
    variables.find(Boolean)?.trim() ||
    (kind === 'github' && (await outputOf('gh', ['auth', 'token', '--hostname', host], { env: unasked }))) ||
    /^password=(.+)$/m.exec(
      await outputOf('git', ['credential', 'fill'], { env: unasked, cwd, input: `url=${url}\n\n` }),
    )?.[1]
  );
}

/** git gets the token in a variable, where `ps` does not show it and no credential helper stores it. */
function withToken(git: Git, { url }: ForgeAddress, token: string): Git {
  const count = Number(git.env.GIT_CONFIG_COUNT ?? 0);
  const variables = {
    GIT_CONFIG_COUNT: `${count + 1}`,
    [`GIT_CONFIG_KEY_${count}`]: `http.${url}/.extraHeader`,
    [`GIT_CONFIG_VALUE_${count}`]: `Authorization: Basic ${Buffer.from(`x-access-token:${token}`).toString('base64')}`,
  };
  return git.with({ variables });
}

/** Asks about each user once. */
function rememberingWriters(forge: Forge, clock: Clock): Forge {
  const known = new Map<string, { mayWrite: boolean; at: number }>();
  return {
    ...forge,
    async mayWrite(user) {
      if (user && clock.now() - (known.get(user)?.at ?? 0) > keptMs)
        known.set(user, { mayWrite: await forge.mayWrite(user), at: clock.now() });
      return known.get(user)?.mayWrite ?? false;
    },
  };
}

/** By the surroundings that they were opened in, so that a process has one cache and one queue for each forge. */
const opened = new WeakMap<object, Map<string, { token: string; at: number; forge: Forge }>>();

export async function connect(context: WorkContext, address: ForgeAddress): Promise<Connection> {
  const { surroundings, clock, paths } = context;
  // The steps of a loop have an environment without the tokens.
  const env = { ...context.env, ...Object.fromEntries(tokenVariables.map((name) => [name, surroundings.env[name]])) };
  const own = opened.get(surroundings) ?? new Map();
  opened.set(surroundings, own);
  const key = JSON.stringify(address);
  const earlier = own.get(key);
  if (!earlier || clock.now() - earlier.at > keptMs) {
    const token = await findToken(address, env, paths.workspace);
    const remedy =
      address.kind === 'gitea'
        ? 'Set GITEA_TOKEN.'
        : `Run \`gh auth login\`, or set ${address.takesAnyToken ? 'GH_TOKEN' : 'GH_ENTERPRISE_TOKEN'}.`;
    if (!token || /[^!-~]/.test(token)) throw new ForgeError(`There is no token for ${address.url}.`, remedy);
    const forge =
      earlier?.token === token
        ? earlier.forge
        : rememberingWriters((await import('./clients.js')).clients[address.kind](address, token, env, clock), clock);
    own.set(key, { token, forge, at: clock.now() });
  }
  const { forge, token } = own.get(key);
  return { forge, git: withToken(gitIn(context), address, token), address };
}

/** A loop's connection. All text that it writes to the forge has its secrets masked. */
export async function connectionOf(context: WorkContext, loop: Pick<Loop, 'policy'>): Promise<Connection> {
  const { forge, ...rest } = await connect(context, loop.policy.forge as ForgeAddress);
  const mask = (text: string) => masked(context, text, loop);
  const withMasks = async <Texts extends { title: string; body: string }>(texts: Texts) => ({
    ...texts,
    ...{ title: await mask(texts.title), body: await mask(texts.body) },
  });
  return {
    ...rest,
    forge: {
      ...forge,
      comment: async (number, text) => forge.comment(number, await mask(text)),
      openPull: async (pull) => forge.openPull(await withMasks(pull)),
      merge: async (number, commit) => forge.merge(number, await withMasks(commit)),
    },
  };
}

/** Gives the latest commit of a branch on the forge, and puts it on its tracking ref. */
async function requireRemoteBranch({ git, address }: Connection, branch: string): Promise<string> {
  const remote = baseRemoteOf(address);
  const tip = await fetchBranch(git, branch, remote);
  if (tip) return tip;
  throw new MamError('refused', `${remote} has no branch ${branch}.`, 'Push it, or name another with --base.');
}

export const fetchBase = async (context: WorkContext, loop: Loop) =>
  requireRemoteBranch(await connectionOf(context, loop), loop.policy.base as string);

/** Throws unless the token and git can do all that a loop with this policy needs. */
export async function tryForge(
  connection: Connection,
  { pr, merge, base }: Pick<Policy, 'pr' | 'merge' | 'base'>,
  namesRemote = false,
): Promise<void> {
  const { forge, git, address } = connection;
  const { mayPush, parent } = await forge.repository();
  if (!mayPush && (merge || !address.fork))
    throw new MamError(
      'refused',
      `The token may not push to ${address.repository}.`,
      address.fork
        ? 'So it cannot merge there. Give --no-merge, and leave that to its maintainers.'
        : 'Use one that may write code, issues and pull requests there.',
    );
  // Either choice can be right, and the wrong one shows the work to the wrong people.
  if (parent && pr && !namesRemote)
    throw new MamError(
      'refused',
      `origin is a fork of ${parent}, so pull requests could go to either.`,
      `Under \`loop:\` in mam.yaml, write \`forge-remote: origin\` for the fork, or the name of the remote that has ${parent}.`,
    );
  await tryPush(git, `refs/heads/mam/trial-${randomHex(4)}`).catch((error) => {
    throw error instanceof RemoteError ? new MamError('refused', error.message, error.hint) : error;
  });
  if (pr) await forge.tryPulls(base as string, await requireRemoteBranch(connection, base as string));
}
