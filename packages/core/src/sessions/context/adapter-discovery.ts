import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { listNames, readJson } from '../../platform/files.js';
import { ancestorsOf } from '../../platform/paths.js';

/** An adapter as its package.json describes it. Nothing has been imported yet. */
export interface AdapterPackage {
  name: string;
  package: string;
  version: string | null;
  /** The module to import, or `undefined` if the folder is not an adapter package. */
  entry: string | undefined;
  /** Variables that the agent sets for its children, and that another agent must not inherit. */
  childVariables: string[];
  /** Patterns of the files in a project that configure the agent, and can make it run commands. */
  projectSettings: string[];
}

interface Manifest {
  name: string;
  version: string;
  main: string;
  exports: unknown;
  mam: { adapter: string; childVariables: string[]; projectSettings: string[] };
}

function entryOf(target: unknown): string | undefined {
  if (typeof target === 'string') return target;
  if (typeof target !== 'object' || target === null) return undefined;
  const [, next] = Object.entries(target).find(([key]) => ['.', 'node', 'import', 'default'].includes(key)) ?? [];
  return entryOf(next);
}

function describe(folder: string): AdapterPackage {
  const { name, version, main, exports, mam } = readJson<Manifest>(join(folder, 'package.json')) ?? {};
  const isAdapter = typeof mam?.adapter === 'string';
  return {
    name: isAdapter ? String(mam?.adapter) : folder,
    package: name ?? folder,
    version: version ?? null,
    entry: isAdapter ? join(folder, entryOf(exports) ?? main ?? 'index.js') : undefined,
    childVariables: Array.isArray(mam?.childVariables) ? mam.childVariables.map(String) : [],
    projectSettings: Array.isArray(mam?.projectSettings) ? mam.projectSettings.map(String) : [],
  };
}

/** A folder that cannot be listed, such as another user's, holds no adapters of ours. Asking first saves a slow error. */
function namesIn(folder: string): string[] {
  try {
    return existsSync(folder) ? listNames(folder) : [];
  } catch {
    return [];
  }
}

function installedIn(modules: string): string[] {
  return namesIn(modules)
    .flatMap((name) => (name.startsWith('@') ? namesIn(join(modules, name)).map((inner) => `${name}/${inner}`) : name))
    .filter((name) => /^(@multi-agent-mux\/adapter-|(@[^/]+\/)?mam-adapter-)/.test(name))
    .map((name) => join(modules, name));
}

/** The adapters in the `listed` folders and those installed beside `program`. The first of a name wins. */
export function discoverAdapters(program: string, listed: string[]): AdapterPackage[] {
  const beside = ancestorsOf(dirname(realpathSync.native(program))).flatMap((folder) =>
    installedIn(join(folder, 'node_modules')),
  );
  const found = [...listed, ...beside].map(describe);
  return found
    .filter(({ name }, index) => found.findIndex((other) => other.name === name) === index)
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}
