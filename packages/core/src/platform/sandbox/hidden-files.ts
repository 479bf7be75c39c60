import { existsSync, readdirSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import { ancestorsOf, isInside } from '../paths.js';
import type { UserEnvironment } from '../variables.js';
import type { Paths, Profile } from './profile.js';
import { accessTo, rulesOf } from './profile.js';
import { installationsOf } from './toolchains.js';

// No list of the places where people keep secrets is complete. So a confined command sees only what it is known to need.

const system = [
  ...['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/libx32', '/etc', '/opt', '/sys', '/snap'],
  ...['/var/cache/fontconfig', '/var/lib/ca-certificates', '/var/lib/dpkg', '/home/linuxbrew/.linuxbrew'],
  ...['/nix/store', '/nix/var/nix/profiles', '/gnu/store', '/run/current-system'],
  ...['/System', '/Library', '/Applications', '/var/db', '/var/select'],
];

/** Root could read these, and Homebrew keeps its services' data in the last two. */
const secretsOfSystem = [
  ...['/etc/shadow', '/etc/shadow-', '/etc/gshadow', '/etc/gshadow-', '/etc/ssh', '/etc/ssl/private'],
  ...['/etc/letsencrypt', '/etc/wireguard', '/etc/NetworkManager', '/Library/Keychains'],
  ...['/opt/homebrew/var', '/usr/local/var'],
];

/** Beside a `bin`, one of these shows that all of its folder is an installation, as of Go, Java, conda, Node or Maven. */
const marksOfInstallation = ['go.env', 'pkg/tool', 'lib/modules', 'conda-meta', 'pyvenv.cfg', 'include/node', 'boot'];

/** What else belongs to the programs in a `bin`. The rest, such as a file of settings, may hold a login. */
const partsOfInstallation = ['lib', 'lib64', 'libexec', 'include', 'versions', 'share/postgresql'];

/** What mam cannot reach, a command in the sandbox cannot reach either. */
function ifReachable<T>(look: () => T[]): T[] {
  try {
    return look();
  } catch {
    return [];
  }
}

const namesIn = (folder: string) => ifReachable(() => readdirSync(folder));

/** The real paths of those that exist, each once. */
export const realPaths = (paths: readonly (string | undefined)[]): string[] => [
  ...new Set(paths.flatMap((path) => (path && isAbsolute(path) ? ifReachable(() => [realpathSync.native(path)]) : []))),
];

/** The links on the way to a path that exists, each with its target. */
function linksTo(path: string): [string, string][] {
  return ancestorsOf(path).flatMap((step) => {
    const [parent = '/'] = realPaths([dirname(step)]);
    return ifReachable(() => [resolve(parent, readlinkSync(step))]).flatMap((target): [string, string][] => [
      [join(parent, basename(step)), target],
      ...(target === step ? [] : linksTo(target)),
    ]);
  });
}

/** What the programs in a folder need around them. */
function installationAround(folder: string, home: string): string[] {
  const [packages] = /^.*?\/node_modules(?=\/)/.exec(folder) ?? [];
  if (packages) return [packages];
  const top = dirname(folder);
  const has = (name: string) => existsSync(join(top, name));
  if (basename(folder) !== 'bin' || isInside(home, top) || has('.git')) return [];
  return marksOfInstallation.some(has) ? [top] : partsOfInstallation.map((name) => join(top, name));
}

const isProgram = (path: string) => ifReachable(() => [statSync(path)]).some((it) => it.isFile() && it.mode & 0o111);

/** A folder on PATH with what it needs, and the same for where its links lead, as those of pipx and `npm -g` do. */
function programsIn(folder: string, home: string): string[] {
  const [real = folder] = realPaths([folder]);
  const links = ifReachable(() => readdirSync(folder, { withFileTypes: true })).filter((it) => it.isSymbolicLink());
  const paths = ['/usr/bin', '/usr/sbin'].includes(real)
    ? []
    : links.map(({ name }) => join(folder, name)).filter(isProgram);
  const targets = realPaths(paths).map(dirname);
  const around = [...new Set([real, ...targets])].flatMap((each) => installationAround(each, home));
  return [folder, ...paths, ...targets.filter((each) => basename(each) === 'bin'), ...around];
}

function toolchainsOf(env: UserEnvironment, home: string): string[] {
  // WSL puts the folders of Windows on PATH, the user's profile among them.
  const onPath = (env.PATH?.split(delimiter) ?? []).filter((path) => isAbsolute(path) && !/^\/mnt\/[a-z]\//.test(path));
  const found = [...installationsOf(env), ...onPath.flatMap((folder) => programsIn(folder, home))];
  return [...new Set(found)].filter((path) => realPaths([path]).some((real) => !isInside(home, real)));
}

export interface Wanted {
  writable: string[];
  /** What must be readable besides the system and the toolchains. */
  readable: string[];
  /** What must not be writable, even inside `writable`. */
  readOnly: string[];
  /** What is hidden unless it is named above itself. */
  secrets: string[];
}

export function allowList(env: UserEnvironment, wanted: Wanted): Paths & Pick<Profile, 'links'> {
  const [home = env.HOME] = realPaths([env.HOME]);
  const shown = [...system, ...toolchainsOf(env, home), process.execPath, ...wanted.readable].filter(existsSync);
  const [writable, readOnly, open] = [realPaths(wanted.writable), realPaths(wanted.readOnly), realPaths(shown)];
  // They matter where all of the home has been granted, or where a link leads from one into a folder that has.
  const ofHome = namesIn(home).flatMap((name) => (/^(\.|Library$|snap$)/.test(name) ? join(home, name) : []));
  const ofCargo = ['credentials', 'credentials.toml'].map((name) => env.CARGO_HOME && join(env.CARGO_HOME, name));
  const hidden = realPaths([...secretsOfSystem, ...ofHome, ...ofCargo, env.XDG_RUNTIME_DIR, ...wanted.secrets]).filter(
    (path) => ![...open, ...writable].includes(path) && !isInside(home, path),
  );
  // A rule is kept only if it changes what the outer ones say, since each costs a mount.
  const rules = rulesOf({ writable, readable: [...open, ...readOnly], secrets: hidden });
  const kept: typeof rules = [];
  for (const rule of rules) {
    const outer = accessTo(rule.path, kept);
    const isGranted = outer === 'write' && rule.access === 'read' && !readOnly.includes(rule.path);
    if (outer !== rule.access && !isGranted) kept.push(rule);
  }
  const pathsWith = (access: string) => kept.flatMap((rule) => (rule.access === access ? rule.path : []));
  const links = [...shown, ...wanted.writable.filter(existsSync)].flatMap(linksTo);
  return {
    writable: pathsWith('write'),
    readable: pathsWith('read'),
    secrets: pathsWith('none'),
    links: Object.fromEntries(links.filter(([path]) => accessTo(path, kept) === 'none')),
  };
}
