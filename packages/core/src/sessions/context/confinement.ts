import { join, resolve } from 'node:path';
import { Git } from '../../git/git.js';
import { commonDirOf, gitDirOf, hooksDirOf, topOf } from '../../git/repository.js';
import { MamError } from '../../platform/errors.js';
import { listNames, readText } from '../../platform/files.js';
import { isInside, pathsOf, runtimeDir } from '../../platform/paths.js';
import { launchVariable } from '../../platform/processes/end-processes.js';
import { filterVariables } from '../../platform/sandbox/filtered-variables.js';
import { allowList, realPaths } from '../../platform/sandbox/hidden-files.js';
import type { Tenant } from '../../platform/sandbox/private-folders.js';
import { openPrivateFolders, shimsIn } from '../../platform/sandbox/private-folders.js';
import type { Grants, Profile } from '../../platform/sandbox/profile.js';
import { registriesOf } from '../../platform/sandbox/registries.js';
import { sharedHosts, toolchainVariables } from '../../platform/sandbox/toolchains.js';
import type { UserEnvironment } from '../../platform/variables.js';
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

async function homesOfAgents({ adapters, env }: Context): Promise<string[]> {
  // An adapter that cannot be loaded has no session, and the usual place of its home is hidden anyway.
  const loaded = await Promise.all(adapters.packages.map(({ name }) => adapters.get(name).catch(() => [])));
  return Promise.all(loaded.flat().map((adapter) => adapter.ask((agent) => agent.realHome(env))));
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

/** Makes the private folders for the commands that run in `given`. `settings` are their session's. */
export function privateFoldersFor(
  context: Context,
  { tenant, grants }: Confinement,
  given: string,
  settings: Settings,
) {
  const own = variablesOf(context, settings);
  const env: UserEnvironment = { ...context.env, ...own, HOME: context.env.HOME };
  const [folder = given] = realPaths([given]);
  const pathOf = (granted: string) =>
    resolve(
      context.paths.workspace,
      granted.replace(/^~(?=\/|$)/, () => env.HOME),
    );
  const [write, read] = [grants.write.map(pathOf), grants.read.map(pathOf)];
  return { own, env, folder, write, read, ...openPrivateFolders(env, tenant, folder, [...write, ...read]) };
}

async function sharedHostsFor(git: Git): Promise<string[]> {
  const isUsed = await Promise.all(sharedHosts.map((shared) => git.run('ls-files', '--', `:/${shared.for}`)));
  return sharedHosts.flatMap(({ hosts }, index) => (isUsed[index] ? hosts : []));
}

/** Says what the commands that run in `given` may touch, and makes their private folders. */
export async function profileFor(
  context: Context,
  confinement: Confinement,
  given: string,
  settings: Settings,
  more: Partial<Pick<Profile, 'readable' | 'writable'>> = {},
): Promise<Profile> {
  const { grants, hasDisposableGit } = confinement;
  const { own, env, folder, write, read, ...folders } = privateFoldersFor(context, confinement, given, settings);
  const git = new Git(context.paths.workspace, env);
  const [checkout, common, hooks, homes, shared, top, ownGit] = await Promise.all([
    topOf(git),
    commonDirOf(git),
    hooksDirOf(git),
    homesOfAgents(context),
    sharedHostsFor(git),
    hasDisposableGit ? undefined : topOf(git.at(folder)),
    hasDisposableGit ? undefined : gitDirOf(git.at(folder)),
  ]);
  const borrowed = readText(join(common, 'objects', 'info', 'alternates'))?.match(/^\/.*/gm) ?? [];
  const registries = registriesOf(env);
  const { inherited, variables } = filterVariables(env, { own: Object.keys(own), granted: grants.env });
  return {
    folder,
    ...allowList(env, {
      writable: [folder, ...Object.values(folders), ...write, ...(more.writable ?? [])],
      readable: [...read, top ?? folder, common, ...borrowed, hooks, ...(more.readable ?? [])],
      readOnly: [common, ...(ownGit ? [ownGit, join(folder, '.git')] : [])],
      secrets: [...homes, ...secretsOfWorkspace(context, checkout ?? git.path, folder)],
    }),
    hosts: [...registries.hosts, ...shared, ...grants.network],
    ports: [...new Set([...registries.ports, ...grants.ports])],
    temp: folders.temp,
    inherited: [...inherited, launchVariable],
    variables: {
      ...variables,
      ...toolchainVariables(folders, env),
      ...(process.platform === 'darwin' && { PATH: `${shimsIn(folders.home)}:${env.PATH}` }),
    },
  };
}
