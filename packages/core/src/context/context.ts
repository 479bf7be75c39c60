import { existsSync, realpathSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Environment, UserEnvironment } from '../adapter/contract.js';
import { MamError } from '../base/errors.js';
import { openRegistryFile } from '../registry/open.js';
import { Registry } from '../registry/registry.js';
import type { Incarnation } from '../registry/sessions.js';
import { userEnvironment } from '../system/environment.js';
import { type Paths, pathsOf } from '../system/paths.js';
import { procTable } from '../system/proc.js';
import type { ProcessTable } from '../system/process-table.js';
import { psTable } from '../system/ps.js';
import { discoverAdapters } from './adapter-discovery.js';
import { Adapters } from './adapters.js';

export interface Surroundings {
  root: string;
  cwd: string;
  env: Environment;
  /** The `mam` that panes get on their PATH. Adapters are looked for beside it. */
  executable: string | undefined;
  onProgress?: (message: string) => void;
  onWarning?: (message: string) => void;
}

/** What every operation works with. */
export class Context {
  readonly paths: Paths;
  /** The user's environment, also when the caller is an agent. */
  readonly env: UserEnvironment;
  readonly adapters: Adapters;
  readonly processes: ProcessTable;
  readonly surroundings: Surroundings;
  /** Events for `MAM_NOTIFY_COMMAND` that this process has raised and not yet passed on. */
  readonly alerts: object[] = [];
  #registry: Registry | undefined;

  constructor(surroundings: Surroundings) {
    const { root, env, executable } = surroundings;
    this.surroundings = surroundings;
    this.paths = pathsOf(root);
    // The monitor and the panes inherit this variable, and run in other folders.
    const listed = env.MAM_ADAPTER_PATH?.split(delimiter).flatMap((folder) =>
      folder ? resolve(surroundings.cwd, folder) : [],
    );
    const absolute = { ...env, MAM_ADAPTER_PATH: listed?.join(delimiter) };
    this.adapters = new Adapters(discoverAdapters(executable ?? fileURLToPath(import.meta.url), listed ?? []));
    this.env = userEnvironment(
      absolute,
      this.adapters.packages.flatMap(({ childVariables }) => childVariables),
    );
    this.processes = process.platform === 'linux' && env.MAM_PROCESSES !== 'ps' ? procTable() : psTable(this.env);
  }

  /** Until `.mam/` exists this is an empty one in memory, so that a mere look leaves no trace. */
  get registry(): Registry {
    const path = existsSync(this.paths.state) ? this.paths.registry : ':memory:';
    if (this.#registry?.store.database.memory && path !== ':memory:') this.close();
    this.#registry ??= new Registry(openRegistryFile(path, this.paths.backup));
    return this.#registry;
  }

  /** The registry, if an operation has used the one on disk. */
  get usedRegistry(): Registry | undefined {
    return this.#registry?.store.database.memory ? undefined : this.#registry;
  }

  /** The session from which mam was called, or `undefined` for the operator. */
  get caller(): Incarnation | undefined {
    const { MAM_SESSION: name, MAM_GENERATION: generation, MAM_WORKSPACE: workspace } = this.surroundings.env;
    if (!name || (workspace && !this.#isHere(workspace))) return undefined;
    if (/^\d+$/.test(generation ?? '')) return { name, generation: Number(generation) };
    const message = `MAM_SESSION is set, but MAM_GENERATION is "${generation ?? ''}", not a number.`;
    throw new MamError('usage', message, 'Set both variables, or neither.');
  }

  progress(message: string): void {
    this.surroundings.onProgress?.(message);
  }

  warn(message: string): void {
    this.surroundings.onWarning?.(message);
  }

  close(): void {
    this.#registry?.store.database.close();
    this.#registry = undefined;
  }

  #isHere(workspace: string): boolean {
    return !existsSync(workspace) || realpathSync(workspace) === this.paths.root;
  }
}
