import { existsSync, mkdirSync, realpathSync, renameSync, symlinkSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { unlessMissing } from '../errors.js';
import { listNames, readText } from '../files.js';
import { inspect, removeForcibly, writeInto } from '../folders.js';
import { shortHash } from '../hashes.js';
import { isInside, makePrivateDir, runtimeDir } from '../paths.js';
import type { UserEnvironment } from '../variables.js';
import { realPaths } from './hidden-files.js';
import { withoutLogins } from './registries.js';
import type { PrivateFolders } from './toolchains.js';
import { amended, cacheLinks, installedInHome, settingsFiles } from './toolchains.js';

/** Who has a set of private folders: a loop's workers, or the checks of one folder. */
export interface Tenant {
  workspace: string;
  name: string;
  /** It takes over the cache that an earlier loop has left. A check never does, because a builder has written that. */
  takesSpareCache?: boolean;
}

// The paths of sockets in here must stay short.
const nameFor = (text: string) => shortHash(text).slice(0, 8);

const tempFolders = (env: UserEnvironment) => `${runtimeDir(env)}-tmp`;
const tempOf = (env: UserEnvironment, { workspace, name }: Tenant) =>
  join(tempFolders(env), nameFor(`${workspace}\0${name}`));

export const cachesOf = (env: UserEnvironment, { workspace }: Pick<Tenant, 'workspace'>) =>
  join(env.XDG_CACHE_HOME || join(env.HOME, '.cache'), 'mam', shortHash(workspace));

const spare = 'spare-';

function openCache(env: UserEnvironment, tenant: Tenant): string {
  const caches = cachesOf(env, tenant);
  const cache = join(caches, tenant.name);
  const spares = tenant.takesSpareCache ? listNames(caches).filter((name) => name.startsWith(spare)) : [];
  // Another loop may take the same one at this moment.
  for (const name of spares) if (!existsSync(cache)) unlessMissing(() => renameSync(join(caches, name), cache));
  mkdirSync(cache, { recursive: true, mode: 0o700 });
  for (const [, name] of cacheLinks) if (!inspect(join(cache, name))) mkdirSync(join(cache, name));
  return realpathSync.native(cache);
}

/** Without a template, macOS's `mktemp` ignores TMPDIR for a folder that all of the user's programs share. */
export const mktempForMacos = `#!/bin/sh
flags= name=tmp
while getopts :dqut: flag; do
  case $flag in t) name=$OPTARG ;; [dqu]) flags="$flags -$flag" ;; *) exec /usr/bin/mktemp "$@" ;; esac
done
[ "$OPTIND" -gt $# ] && exec /usr/bin/mktemp $flags "$TMPDIR/$name.XXXXXXXX"
exec /usr/bin/mktemp "$@"
`;

/** The folder of a private home that comes first on the PATH. */
export const shimsIn = (home: string) => join(home, '.shims');

/** Gives a home the user's toolchains, their settings without logins, the cache, and what they have granted of their own home. */
function furnishHome(folders: PrivateFolders, env: UserEnvironment, granted: string[]): void {
  const { home, cache } = folders;
  const links: string[] = [];
  const link = (path: string, target: string) => {
    // Nothing may be written through a link that is there already, since that leads into the user's home.
    if (!existsSync(target) || links.some((other) => isInside(join(home, path), other)) || inspect(join(home, path)))
      return;
    mkdirSync(dirname(join(home, path)), { recursive: true });
    symlinkSync(target, join(home, path));
    links.push(join(home, path));
  };
  const isGranted = (file: string) => realPaths(granted).some((path) => isInside(realPaths([file])[0] ?? '/', path));
  for (const [path, source] of Object.entries(settingsFiles(env))) {
    const text = readText(source) ?? '';
    const copy = amended(path, isGranted(source) ? text : withoutLogins(text), folders);
    if (copy) writeInto(home, path, copy);
  }
  if (process.platform === 'darwin') writeInto(shimsIn(home), 'mktemp', mktempForMacos);
  for (const path of granted) if (isInside(path, env.HOME)) link(relative(env.HOME, path), path);
  for (const [path, name] of cacheLinks) link(path, join(cache, name));
  for (const path of installedInHome) link(path, join(env.HOME, path));
}

function openTemp(env: UserEnvironment, tenant: Tenant, name: string): string {
  makePrivateDir(tempFolders(env));
  mkdirSync(join(tempOf(env, tenant), name), { recursive: true });
  return realpathSync.native(join(tempOf(env, tenant), name));
}

/** Makes the folders for the commands that run in `folder`, unless they are there. mam never writes in them afterwards. */
export function openPrivateFolders(env: UserEnvironment, tenant: Tenant, folder: string, granted: string[]) {
  const top = openTemp(env, tenant, nameFor(folder));
  const [temp, home, cache] = [join(top, 'tmp'), join(top, 'home'), openCache(env, tenant)];
  if (!existsSync(home)) furnishHome({ temp, home, cache }, env, granted);
  for (const path of [temp, join(top, 'own')]) mkdirSync(path, { recursive: true });
  return { temp, home, cache };
}

/**
 * The empty folder in which agents start that would run programs from their own. It is the same for every worker, and so is
 * the system prompt that names it. As a repository, it keeps them from looking for settings further up.
 */
export function openStartFolder(env: UserEnvironment): string {
  makePrivateDir(tempFolders(env));
  const folder = join(tempFolders(env), 'project');
  for (const name of ['objects', 'refs']) mkdirSync(join(folder, '.git', name), { recursive: true });
  writeInto(folder, '.git/HEAD', 'ref: refs/heads/main\n');
  return realpathSync.native(folder);
}

/** A folder for what a tenant's commands are to read, and cannot write. */
export const openHandouts = (env: UserEnvironment, tenant: Tenant) => openTemp(env, tenant, 'handouts');

/** Deletes a tenant's temporary folders. A loop's cache is left for the next. */
export async function closePrivateFolders(env: UserEnvironment, tenant: Tenant): Promise<void> {
  await removeForcibly(tempOf(env, tenant), env);
  const cache = join(cachesOf(env, tenant), tenant.name);
  if (tenant.takesSpareCache)
    unlessMissing(() => renameSync(cache, join(dirname(cache), `${spare}${crypto.randomUUID()}`)));
}

/** The same for the only tenant of a workspace that goes, with the caches. */
export async function removePrivateFolders(env: UserEnvironment, tenant: Tenant): Promise<void> {
  for (const folder of [tempOf(env, tenant), cachesOf(env, tenant)]) await removeForcibly(folder, env);
}
