import type { Environment } from '../adapter/contract.js';
import type { AdapterView } from '../adapter/describe.js';
import type { EnvelopeView } from '../delivery/queue.js';
import type { SendOptions, SendResult } from '../delivery/send.js';
import type { DoctorOptions, Finding } from '../doctor/finding.js';
import type { SessionOutcome } from '../sessions/each.js';
import type { SessionDetails } from '../sessions/list.js';
import type { PurgeOptions, PurgeResult } from '../sessions/purge.js';
import type { Turn } from '../sessions/read.js';
import type { ResetOptions, ResetResult } from '../sessions/reset.js';
import type { SetOptions } from '../sessions/set.js';
import type { CreateOptions } from '../sessions/settings.js';
import type { StartOptions } from '../sessions/start.js';
import type { StopOptions } from '../sessions/stop.js';
import type { SessionView } from '../sessions/view.js';
import { Context } from './context.js';
import { type Jobs, jobsOf } from './jobs.js';
import { locateWorkspace } from './locate.js';
import { operator } from './operations.js';

export interface WorkspaceOptions {
  /** As `--workspace`. */
  workspace?: string;
  cwd?: string;
  env?: Environment;
  /** The CLI's `mam.js`, which agents get on their PATH. Adapters are looked for beside it, or else beside core. */
  executable?: string;
  onProgress?: (message: string) => void;
  onWarning?: (message: string) => void;
}

interface Timeout {
  /** Seconds. */
  timeout?: number;
}

/** The commands of `mam`. Each gives what the command prints under `--json`, or throws a `MamError`. */
export interface Workspace {
  /** The workspace's real path. */
  readonly root: string;
  readonly jobs: Jobs;
  create(name: string, options: CreateOptions): Promise<SessionView>;
  list(): Promise<SessionView[]>;
  show(name: string): Promise<SessionDetails>;
  send(name: string, text: string, options?: SendOptions): Promise<SendResult>;
  queue(name: string, options?: { all?: boolean }): Promise<EnvelopeView[]>;
  cancelQueued(name: string, id: string): Promise<EnvelopeView>;
  interrupt(name: string, options?: Timeout): Promise<SessionView>;
  turns(name: string, count?: number): Promise<Turn[]>;
  screen(name: string): Promise<string>;
  /** The command that shows a session in the caller's terminal, and a line on how to leave it. */
  attachment(name: string): Promise<{ command: string[]; help: string }>;
  stop(names: readonly string[] | 'all', options?: StopOptions): Promise<SessionOutcome[]>;
  resume(names: readonly string[] | 'all', options?: StartOptions): Promise<SessionOutcome[]>;
  set(name: string, options: SetOptions): Promise<SessionView>;
  pin(name: string, id: string, options?: Timeout): Promise<SessionView>;
  forget(name: string, options?: Timeout): Promise<SessionView>;
  /** `all` is every running session, as for `stop`. */
  purge(names: readonly string[] | 'all', options: PurgeOptions): Promise<PurgeResult[]>;
  reset(names: readonly string[], options: ResetOptions): Promise<ResetResult[]>;
  /** Blocks resets while `work` runs, and while a process that it names to `started` lives. */
  hold<T>(reason: string, work: (started: (pid: number) => Promise<void>) => Promise<T>): Promise<T>;
  up(options?: Timeout): Promise<SessionOutcome[]>;
  down(options?: Timeout): Promise<SessionOutcome[]>;
  adapters(): Promise<AdapterView[]>;
  doctor(options?: DoctorOptions): Promise<Finding[]>;
  /** Closes the registry. Sessions run on. */
  close(): void;
}

// Each command loads only its own code, so that a `mam list` does not pay for a `mam up`.
const create = () => import('../sessions/create.js');
const list = () => import('../sessions/list.js');
const send = () => import('../delivery/send.js');
const queue = () => import('../delivery/queue.js');
const interrupt = () => import('../delivery/interrupt.js');
const read = () => import('../sessions/read.js');
const stop = () => import('../sessions/stop.js');
const resume = () => import('../sessions/resume.js');
const set = () => import('../sessions/set.js');
const pin = () => import('../sessions/pin.js');
const purge = () => import('../sessions/purge.js');
const reset = () => import('../sessions/reset.js');
const hold = () => import('../sessions/hold.js');
const team = () => import('../team/up.js');
const adapters = () => import('../adapter/describe.js');
const doctor = () => import('../doctor/doctor.js');

export async function openWorkspace(given: WorkspaceOptions = {}): Promise<Workspace> {
  const { workspace, cwd = process.cwd(), env = { ...process.env }, executable, onProgress, onWarning } = given;
  const root = await locateWorkspace(workspace, cwd, env);
  const context = new Context({ root, cwd, env, executable, onProgress, onWarning });
  const run = operator(context);
  return {
    root,
    jobs: jobsOf(context),
    create: (name, options) => run(create, (it) => it.create(context, name, options)),
    list: () => run(list, (it) => it.list(context)),
    show: (name) => run(list, (it) => it.show(context, name)),
    send: (name, text, options = {}) => run(send, (it) => it.send(context, name, text, options)),
    queue: (name, options = {}) => run(queue, (it) => it.queue(context, name, options)),
    cancelQueued: (name, id) => run(queue, (it) => it.cancelQueued(context, name, id)),
    interrupt: (name, options = {}) => run(interrupt, (it) => it.interrupt(context, name, options)),
    turns: (name, count = 10) => run(read, (it) => it.readTurns(context, name, count)),
    screen: (name) => run(read, (it) => it.readScreen(context, name)),
    attachment: (name) => run(read, (it) => it.attachment(context, name)),
    stop: (names, options = {}) => run(stop, (it) => it.stop(context, names, options)),
    resume: (names, options = {}) => run(resume, (it) => it.resume(context, names, options)),
    set: (name, options) => run(set, (it) => it.set(context, name, options)),
    pin: (name, id, options = {}) => run(pin, (it) => it.pin(context, name, id, options)),
    forget: (name, options = {}) => run(pin, (it) => it.forget(context, name, options)),
    purge: (names, options) => run(purge, (it) => it.purge(context, names, options)),
    reset: (names, options) => run(reset, (it) => it.reset(context, names, options)),
    hold: (reason, work) => run(hold, (it) => it.hold(context, reason, work)),
    up: (options = {}) => run(team, (it) => it.up(context, options)),
    down: (options = {}) => run(team, (it) => it.down(context, options)),
    adapters: () => run(adapters, (it) => it.describeAdapters(context.adapters)),
    doctor: (options = {}) => run(doctor, (it) => it.doctor(context, options)),
    close: () => context.close(),
  };
}
