import { existsSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Clock } from '../../platform/clock.js';
import { systemClock } from '../../platform/clock.js';
import { busyMsPerCore } from '../../platform/cpu-time.js';
import { Deadline, defaultTimeouts } from '../../platform/deadline.js';
import { userEnvironment } from '../../platform/environment.js';
import { MamError } from '../../platform/errors.js';
import type { Host, HostAddress } from '../../platform/hosts/host.js';
import { openHost } from '../../platform/hosts/index.js';
import type { Paths } from '../../platform/paths.js';
import { pathsOf } from '../../platform/paths.js';
import type { ProcessTable } from '../../platform/processes/process-table.js';
import { processTableFor } from '../../platform/processes/processes.js';
import { isSameFile } from '../../platform/same-file.js';
import type { Sandbox } from '../../platform/sandbox/sandbox.js';
import { systemSandbox } from '../../platform/sandbox/sandbox.js';
import type { Environment, UserEnvironment } from '../../platform/variables.js';
import type { Registry, SessionTables } from '../../store/registry.js';
import { RegistryFile } from '../../store/registry-file.js';
import type { Incarnation } from '../../store/session-row.js';
import { discoverAdapters } from './adapter-discovery.js';
import { Adapters } from './adapters.js';
import { spawnMonitor } from './spawn-monitor.js';
import type { Workload } from './workload.js';

/** Where and by whom mam was called. */
export interface Surroundings {
  workspace: string;
  cwd: string;
  env: Environment;
  /** The `mam` that panes get on their PATH. Adapters are looked for beside it. */
  executable: string | undefined;
  /** It acts for an agent that is no session of this workspace, as an MCP server may. */
  isForAgent?: boolean;
  signal?: AbortSignal;
  onProgress?: (message: string) => void;
  onWarning?: (message: string) => void;
  onNotice?: (message: string) => void;
}

/** What the rules act on besides files. A test passes its own, and then needs no tmux, agent or real time. */
export interface Machine {
  clock: Clock;
  processes: ProcessTable;
  adapters: Pick<Adapters, 'packages' | 'get'>;
  sandbox: Sandbox;
  busyMsPerCore(): number;
  openHost(address: HostAddress): Promise<Host>;
  /** Starts a monitor for the context's workspace, and gives its pid. */
  startMonitor(context: Context): number | undefined;
}

type WorkloadFactory = (context: Context<Registry>) => Workload;

/** What an operation on sessions is handed. `Tables` says how much of the registry it reaches. */
export class Context<Tables extends SessionTables = SessionTables> {
  readonly surroundings: Surroundings;
  readonly paths: Paths;
  /** The user's environment, also when the caller is an agent. */
  readonly env: UserEnvironment;
  readonly machine: Machine;
  /** Aborted when the operation's caller no longer wants to wait. */
  readonly signal: AbortSignal | undefined;
  /** When the operation began. Events from then on are news. */
  readonly beganAt: number;
  private readonly file: RegistryFile;
  private readonly workloadOf: WorkloadFactory;

  constructor(surroundings: Surroundings, workloadOf: WorkloadFactory, machine?: Machine) {
    this.workloadOf = workloadOf;
    const { workspace, env, executable } = surroundings;
    this.surroundings = surroundings;
    this.paths = pathsOf(workspace);
    // The monitor and the panes inherit this variable, and run in other folders.
    const listed = env.MAM_ADAPTER_PATH?.split(delimiter).flatMap((folder) =>
      folder ? resolve(surroundings.cwd, folder) : [],
    );
    const adapters =
      machine?.adapters ?? new Adapters(discoverAdapters(executable ?? fileURLToPath(import.meta.url), listed ?? []));
    this.env = userEnvironment(
      { ...env, MAM_ADAPTER_PATH: listed?.join(delimiter) },
      adapters.packages.flatMap(({ childVariables }) => childVariables),
    );
    this.machine = machine ?? {
      clock: systemClock,
      processes: processTableFor(this.env),
      adapters,
      sandbox: systemSandbox,
      busyMsPerCore,
      openHost: (address) => openHost(this, address),
      startMonitor: spawnMonitor,
    };
    this.beganAt = this.clock.now();
    this.file = new RegistryFile(this.paths, this.clock);
  }

  get clock(): Clock {
    return this.machine.clock;
  }

  get processes(): ProcessTable {
    return this.machine.processes;
  }

  get adapters(): Machine['adapters'] {
    return this.machine.adapters;
  }

  /** Until `.mam/` exists this is an empty one in memory, so that a mere look leaves no trace. */
  get registry(): Tables {
    return this.file.open() as SessionTables as Tables;
  }

  get work(): Workload {
    return this.workloadOf(this as Context as Context<Registry>);
  }

  /** The registry, if an operation has used the one on disk. */
  get usedRegistry(): Tables | undefined {
    return this.file.ifOpenOnDisk && this.registry;
  }

  /** A program that stays open, such as `watch`, can still read a registry that its paths no longer lead to. */
  get isDisplaced(): boolean {
    return this.file.isDisplaced;
  }

  requireInPlace(): void {
    if (!this.isDisplaced) return;
    const message = `The workspace ${this.paths.workspace} was moved, or its registry was deleted or replaced.`;
    throw new MamError('failed', message, 'Start the command again, in the folder where the workspace is now.');
  }

  /** The session from which mam was called, or `undefined` for the operator. */
  get caller(): Incarnation | undefined {
    const { MAM_SESSION: name, MAM_GENERATION: generation, MAM_WORKSPACE: workspace } = this.surroundings.env;
    const isOfAnother = workspace && existsSync(workspace) && !isSameFile(workspace, this.paths.workspace);
    if (!name || isOfAnother) return undefined;
    if (/^\d+$/.test(generation ?? '')) return { name, generation: Number(generation) };
    const message = `MAM_SESSION is set, but MAM_GENERATION is "${generation ?? ''}", not a number.`;
    throw new MamError('usage', message, 'Set both variables, or neither.');
  }

  /** Who is acting. Only the operator is a person. */
  get actor(): 'operator' | 'agent' {
    return this.caller || this.surroundings.isForAgent ? 'agent' : 'operator';
  }

  /** A context that shares everything with this one, the open registry too, but has its own signal and start. */
  forOperation(signal: AbortSignal | undefined): this {
    return Object.assign(Object.create(this), { signal, beganAt: this.clock.now() });
  }

  /** A context for what the operator has allowed earlier, whoever sets it off now. */
  forOperator(): this {
    return Object.create(this, { actor: { value: 'operator' } });
  }

  /** A context that takes the user's environment from `env`, which may be a pane's. */
  withEnvironmentOf(env: Environment): this {
    return Object.assign(Object.create(this), {
      env: userEnvironment(
        env,
        this.adapters.packages.flatMap(({ childVariables }) => childVariables),
      ),
    });
  }

  /** A context whose rules apply to a registry that is not in its place yet. */
  withRegistry(registry: Registry): this {
    return Object.create(this, { registry: { value: registry } });
  }

  /** A context for another workspace of this user. The caller closes it. */
  inWorkspace(workspace: string): Context<Tables> {
    return new Context({ ...this.surroundings, workspace }, this.workloadOf, this.machine);
  }

  /** A wait that the operation's caller can abort. A step that must run to its end makes its own `Deadline`. */
  deadline(seconds: number = defaultTimeouts.session): Deadline {
    return new Deadline(seconds, this.clock, this.signal);
  }

  progress(message: string): void {
    this.surroundings.onProgress?.(message);
  }

  /** Says what an operation has done besides its result. */
  inform(message: string): void {
    (this.surroundings.onNotice ?? this.surroundings.onWarning)?.(message);
  }

  warn(message: string): void {
    this.surroundings.onWarning?.(message);
  }

  close(): void {
    this.file.close();
  }
}
