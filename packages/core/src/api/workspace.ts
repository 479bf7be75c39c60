import type { WaitOptions } from '../platform/deadline.js';
import type { TaskView } from '../work/backlog/json-tasks.js';
import type { WorkContext } from '../work/context.js';
import type { JobView } from '../work/jobs/view.js';
import type { CancelOptions, ContinueOptions, SteerOptions } from '../work/loops/steer.js';
import type { LoopView } from '../work/loops/view.js';
import type { RunOptions } from '../work/runs/open-run.js';
import { backlogOperations } from './backlog-operations.js';
import { binderFor, bindStream, launching } from './binding.js';
import { jobOperations } from './job-operations.js';
import { loopOperations } from './loop-operations.js';
import type { WorkspaceOptions } from './open.js';
import { openContext } from './open.js';
import type { Declaration, Operation } from './operation.js';
import { sessionOperations } from './session-operations.js';
import { workspaceOperations } from './workspace-operations.js';

const topOperations = { ...sessionOperations, ...workspaceOperations, ...backlogOperations };

/** Every operation, declared once. The library, the CLI's flags, the MCP tools and what a remote may call all come from here. */
export const operations = { ...topOperations, jobs: jobOperations, loops: loopOperations };

const withPrefix = (prefix: string, group: object) =>
  Object.entries(group).map(([name, it]) => [prefix + name, it] as const);

/** The same by names such as `list` and `jobs.cancel`. */
export const operationsByName: ReadonlyMap<string, Declaration> = new Map([
  ...withPrefix('', topOperations),
  ...withPrefix('jobs.', jobOperations),
  ...withPrefix('loops.', loopOperations),
]);

type Methods<Group> = {
  [Name in keyof Group]: Group[Name] extends Operation<infer Args, infer Result>
    ? (...args: Args) => Result extends AsyncIterable<infer Item> ? AsyncIterable<Item> : Promise<Awaited<Result>>
    : never;
};

interface Jobs extends Omit<Methods<typeof jobOperations>, 'wait'> {
  wait(id: string, options?: WaitOptions): Promise<JobView>;
  /** Waits until all have ended, and gives them in this order. */
  wait(ids: readonly string[], options?: WaitOptions): Promise<JobView[]>;
}

interface Loops extends Omit<Methods<typeof loopOperations>, 'cancel' | 'pause' | 'continue'> {
  cancel(id: string, options?: CancelOptions): Promise<LoopView>;
  cancel(ids: readonly string[], options?: CancelOptions): Promise<LoopView[]>;
  pause(id: string, options?: SteerOptions): Promise<LoopView>;
  pause(ids: readonly string[], options?: SteerOptions): Promise<LoopView[]>;
  continue(id: string, options?: ContinueOptions): Promise<LoopView>;
  continue(id: undefined, options: ContinueOptions & { all: true }): Promise<LoopView[]>;
}

/** The commands of `mam`. Each gives what the command prints under `--json`, or throws a `MamError`. */
export interface Workspace extends Omit<Methods<typeof topOperations>, 'hold' | 'run'> {
  /** The workspace's real path. */
  readonly root: string;
  readonly jobs: Jobs;
  readonly loops: Loops;
  run(sources: readonly string[] | undefined, options: RunOptions & { dryRun: true }): Promise<TaskView[]>;
  run(sources?: readonly string[], options?: RunOptions): Promise<LoopView[]>;
  /** Blocks resets while `work` runs, and while a process that it names to `started` lives. */
  hold<T>(reason: string, work: (started: (pid: number) => Promise<void>) => Promise<T>): Promise<T>;
  /** Closes the registry. Sessions run on. */
  close(): void;
}

export async function openWorkspace(given: WorkspaceOptions = {}): Promise<Workspace> {
  return workspaceOf(await openContext(given));
}

function methodsOf(context: WorkContext, group: Record<string, Operation>): object {
  const methodOf = ({ run, isStream, launches }: Operation) =>
    isStream
      ? bindStream(context, run as Operation<never, AsyncIterable<unknown>>['run'])
      : binderFor(context)(launches ? launching(run) : run);
  return Object.fromEntries(Object.entries(group).map(([name, it]) => [name, methodOf(it)]));
}

export function workspaceOf(context: WorkContext): Workspace {
  return {
    ...methodsOf(context, topOperations),
    jobs: methodsOf(context, jobOperations),
    loops: methodsOf(context, loopOperations),
    root: context.paths.workspace,
    close: () => context.close(),
  } as Workspace;
}
