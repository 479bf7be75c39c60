import { existsSync, realpathSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join } from 'node:path';
import { listNames } from '../files.js';
import { isInside } from '../paths.js';
import type { UserEnvironment } from '../variables.js';

// No list of the places where programs keep logins is complete. So every hidden entry of the home counts as a secret,
// unless it is known to hold a toolchain.

/** Relative to the home. */
export const toolchains = [
  ...['.asdf', '.tool-versions', '.config/mise', '.local/share/mise', '.local/bin', '.local/lib', '.nix-profile'],
  ...[
    '.nvm',
    '.volta',
    '.fnm',
    '.local/share/fnm',
    '.bun/bin',
    '.bun/install/global',
    '.deno/bin',
    '.rustup',
    '.cargo/bin',
  ],
  ...['.pyenv', '.local/share/uv/python', '.local/share/uv/tools', '.local/share/pipx', '.local/pipx'],
  ...['.rbenv', '.rvm', '.sdkman', '.ghcup', '.opam', '.config/git/ignore'],
];

/** What lies beside a folder of programs and belongs to their installation. The rest, such as a file of settings, does not. */
const partsOfInstallation = [
  'lib',
  'lib64',
  'libexec',
  'include',
  'etc',
  'src',
  'pkg',
  'versions',
  'pyvenv.cfg',
  'go.env',
  'VERSION',
];

const ofSystem = ['/etc/shadow', '/etc/ssh', '/run/secrets', '/run/credentials'];

/** The real paths of those that exist, each once. */
export function realPaths(paths: readonly (string | undefined)[]): string[] {
  const realOf = (path: string | undefined) => {
    try {
      return path && isAbsolute(path) ? [realpathSync.native(path)] : [];
    } catch {
      // What mam cannot reach, a command in the sandbox cannot reach either.
      return [];
    }
  };
  return [...new Set(paths.flatMap(realOf))];
}

/** The real place of each name on the way to a path. Where one is a link, hiding its folder would break the path. */
function stepsTo(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [] : [...realPaths([parent]).map((real) => join(real, basename(path))), ...stepsTo(parent)];
}

/** The folders on PATH, and those of the installations that links in the home's own lead to, as pipx and Poetry make them. */
function programFolders(env: UserEnvironment): string[] {
  const onPath = env.PATH?.split(delimiter) ?? [];
  const inHome = onPath.filter((folder) => isInside(folder, env.HOME));
  const targets = realPaths(inHome.flatMap((folder) => listNames(folder).map((name) => join(folder, name))));
  return [...new Set([...onPath, ...targets.map(dirname).filter((folder) => basename(folder) === 'bin')])];
}

export interface Exceptions {
  /** More secrets. Of a folder that holds something needed, only that is shown. */
  secrets: string[];
  /** What must stay readable, besides the toolchains and the programs on PATH. */
  needed: string[];
}

/** The files and folders that a confined command may not read. */
export function hiddenFiles(env: UserEnvironment, { secrets, needed }: Exceptions): string[] {
  const inHome = (path: string) => join(env.HOME, path);
  const ofXdg = [env.XDG_CONFIG_HOME, env.XDG_DATA_HOME, env.XDG_STATE_HOME, env.XDG_CACHE_HOME, env.XDG_RUNTIME_DIR];
  const programs = programFolders(env);
  const installations = programs.flatMap((folder) => partsOfInstallation.map((name) => join(folder, '..', name)));
  const wanted = [...toolchains.map(inHome), ...programs, ...installations, ...needed].filter(existsSync);
  const open = realPaths(wanted);
  const steps = [...open, ...wanted.flatMap(stepsTo)];
  const [home = env.HOME] = realPaths([env.HOME]);
  const seen = new Set<string>();
  const hide = (path: string): string[] => {
    // A link can lead back up, and people silence a history file with one to /dev/null.
    if (seen.has(path) || open.includes(path) || isInside(home, path) || path === '/dev/null') return [];
    seen.add(path);
    if (!steps.some((step) => step !== path && isInside(step, path))) return [path];
    return realPaths(listNames(path).map((name) => join(path, name))).flatMap(hide);
  };
  const ofHome = listNames(env.HOME).filter((name) => /^(\.|Library$|snap$)/.test(name));
  const ofCargo = ['credentials', 'credentials.toml'].map((name) => env.CARGO_HOME && join(env.CARGO_HOME, name));
  const found = realPaths([...ofHome.map(inHome), ...ofXdg, ...ofCargo, ...ofSystem, ...secrets]).flatMap(hide);
  return found.filter((path) => !found.some((other) => other !== path && isInside(path, other)));
}
