import { dirname, join, resolve } from 'node:path';
import { Git } from '../../git/git.js';
import { commonDirOf, gitDirOf, hooksDirOf, topOf } from '../../git/repository.js';
import { MamError } from '../../platform/errors.js';
import { listNames } from '../../platform/files.js';
import { isInside, pathsOf, runtimeDir } from '../../platform/paths.js';
import { launchVariable } from '../../platform/processes/end-processes.js';
import { findProgram } from '../../platform/run.js';
import { filterVariables } from '../../platform/sandbox/filtered-variables.js';
import { hiddenFiles, realPaths } from '../../platform/sandbox/hidden-files.js';
import type { Tenant } from '../../platform/sandbox/private-folders.js';
import { openPrivateFolders } from '../../platform/sandbox/private-folders.js';
import type { Grants, Profile } from '../../platform/sandbox/profile.js';
import { cacheVariables, registriesOf } from '../../platform/sandbox/registries.js';
import type { Settings } from '../../store/settings/table.js';
import { variablesOf } from './account.js';
import type { LoadedAdapter } from './adapters.js';
import type { Context } from './context.js';
import { knownWorkspaces } from './known-workspaces.js';

/** The sandbox that a worker or a command is to run in. */
export interface Confinement {
  tenant: Tenant;
  grants: Grants;
  /** The folder's `.git` is a copy that nothing reads afterwards, so hooks may stage and stash in it. */
  hasDisposableGit?: boolean;
}

export const tenantOfLoop = ({ paths }: Context, id: string): Tenant => ({
  workspace: paths.workspace,
  name: id,
  takesSpareCache: true,
});

export const withoutSandbox =
  '`sandbox: false` under `loop:` in mam.yaml, or --no-sandbox, lets workers and checks run with all your rights.';

/** Throws unless a worker of this agent, with these arguments, stays in the sandbox. */
export function requireConfinable({ facts }: LoadedAdapter, args: readonly string[]): void {
  if (!facts.launchConfined)
    throw new MamError(
      'refused',
      `${facts.name} cannot be confined, so it cannot be a worker in the sandbox.`,
      `Choose another agent, or use ${facts.name} as a named session, which keeps its own permissions. ${withoutSandbox}`,
    );
  const words = args.flatMap((arg) => arg.replace(/["']/g, '').split(/\s*=\s*/));
  const widening = words.find((word) => facts.permissiveArgs.includes(word) && !facts.editingArgs.includes(word));
  if (widening)
    throw new MamError(
      'refused',
      `A worker of ${facts.name} cannot have ${widening} among its args, because that would widen its sandbox.`,
      `Leave it out: in the sandbox a worker raises no dialog. ${withoutSandbox}`,
    );
}

/** The home of each agent, and the programs that may lie in one. */
async function agentsOnMachine({ adapters, env }: Context) {
  // An adapter that cannot be loaded has no session, and the usual place of its home is hidden anyway.
  const loaded = await Promise.all(adapters.packages.map(({ name }) => adapters.get(name).catch(() => [])));
  return {
    homes: await Promise.all(loaded.flat().map((adapter) => adapter.ask((agent) => agent.realHome(env)))),
    programs: realPaths(await Promise.all(loaded.flat().map(({ facts }) => findProgram(facts.command, env)))),
  };
}

/** The accounts and files of variables that mam has been told of, and the `.env` files of the user's checkout. */
function secretsOfWorkspace(context: Context, checkout: string, folder: string): string[] {
  const { paths, env } = context;
  const ofCheckout = isInside(folder, checkout) ? [] : listNames(checkout).filter((name) => /^\.env($|\.)/.test(name));
  return [
    ...[paths.workspace, ...knownWorkspaces(env)].map((workspace) => pathsOf(workspace).state),
    runtimeDir(env),
    ...ofCheckout.map((name) => join(checkout, name)),
    ...context.work.accountFiles().map((path) => resolve(paths.workspace, path)),
  ];
}

/** Makes the private folders for the commands that run in `given`, and says what those may touch. `settings` are their session's. */
export async function profileFor(
  context: Context,
  { tenant, grants, hasDisposableGit }: Confinement,
  given: string,
  settings: Settings,
): Promise<Profile> {
  const { paths } = context;
  const own = variablesOf(context, settings);
  const env = { ...context.env, ...own, HOME: context.env.HOME };
  const [folder = given] = realPaths([given]);
  const pathsFor = (granted: string[]) =>
    granted.map((path) =>
      resolve(
        paths.workspace,
        path.replace(/^~(?=\/|$)/, () => env.HOME),
      ),
    );
  const [write, read] = [pathsFor(grants.write), pathsFor(grants.read)];
  const { temp, home, cache } = openPrivateFolders(env, tenant, folder, [...write, ...read]);
  const git = new Git(paths.workspace, env);
  const [checkout = paths.workspace, common, ownGit, hooks, agents] = await Promise.all([
    topOf(git),
    commonDirOf(git),
    hasDisposableGit ? undefined : gitDirOf(git.at(folder)),
    hooksDirOf(git),
    agentsOnMachine(context),
  ]);
  const writable = realPaths([folder, temp, home, cache, ...write]);
  const registries = registriesOf(env);
  const { inherited, variables } = filterVariables(env, { own: Object.keys(own), granted: grants.env });
  return {
    folder,
    writable,
    readOnly: realPaths([common, ownGit, ownGit && join(folder, '.git')]),
    secrets: hiddenFiles(env, {
      secrets: [...agents.homes, ...secretsOfWorkspace(context, checkout, folder)],
      needed: [...writable, ...read, dirname(cache), checkout, common, hooks, ...agents.programs, process.execPath],
    }),
    hosts: [...registries.hosts, ...grants.network],
    ports: [...new Set([...registries.ports, ...grants.ports])],
    temp,
    inherited: [...inherited, launchVariable],
    variables: { ...variables, ...cacheVariables(cache), HOME: home, TMPDIR: temp },
  };
}
