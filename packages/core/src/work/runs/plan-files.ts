import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type ErrorView, MamError } from '../../platform/errors.js';
import { inspect } from '../../platform/folders.js';
import { shortHash } from '../../platform/hashes.js';
import { checkText } from '../../platform/limits.js';
import { requireOperator } from '../../sessions/context/authority.js';
import { stateOfPlan } from '../../store/plans.js';
import { arrange } from '../backlog/arrange.js';
import { editUsersFile } from '../backlog/edit-file.js';
import { readBacklogFile, type Task } from '../backlog/task.js';
import type { WorkContext } from '../context.js';
import { refuseNul } from '../loops/policy.js';
import type { LoopView } from '../loops/view.js';
import { queueOf } from './order.js';
import { runBacklog } from './run.js';
import { type PlanResult, planGoal } from './write-plan.js';

// Plans for someone who has no editor at hand. These reach only the files that mam has written or run, and approve nothing in mam.yaml.

export interface PlanListing {
  path: string;
  /** `written` until it is run, and `manual` while only a person can try what is left. `null` without criteria. */
  state: 'written' | 'open' | 'manual' | 'met' | 'unmet' | null;
  /** It is of the latest run, and goes no further by itself. */
  needsYou: boolean;
}

export function planFiles({ registry, paths }: WorkContext): PlanListing[] {
  const since = registry.runs.latest()?.since ?? 0;
  const stored = registry.plans.all().flatMap((plan): PlanListing[] => {
    const { source, criteria, verdict, run } = plan;
    if (source.kind !== 'checklist') return [];
    const judged = criteria.length > 0 ? stateOfPlan(plan) : null;
    const state = judged === 'open' && verdict && !verdict.isOutdated ? 'manual' : judged;
    return [{ path: source.path, state, needsYou: run === since && (state === 'manual' || state === 'unmet') }];
  });
  const written = registry.loops
    .writtenPlans()
    .filter(({ path, run }) => run > (registry.plans.ofSource({ kind: 'checklist', path })?.run ?? 0))
    .map(({ path, run }): PlanListing => ({ path, state: 'written', needsYou: run === since }));
  return [...new Map([...stored, ...written].map((it) => [it.path, it])).values()].filter(({ path }) =>
    existsSync(resolve(paths.workspace, path)),
  );
}

function requireKnown(context: WorkContext, path: string): string {
  requireOperator(context, 'open a plan');
  if (planFiles(context).some((it) => it.path === path)) return resolve(context.paths.workspace, path);
  throw new MamError('refused', `There is no plan ${path} that mam has written or run.`, 'Give it to `mam run` first.');
}

function requireAsSeen(path: string, text: string, ifMatch: string | undefined): void {
  if (ifMatch !== undefined && ifMatch !== shortHash(text))
    throw new MamError('refused', `${path} has changed since you read it, so nothing was done.`, 'Read it again.');
}

export interface PlanFile {
  path: string;
  text: string;
  /** For `ifMatch`. */
  etag: string;
  goal: string;
  criteria: string[];
  tasks: (Omit<Task, 'where'> & { headings: string[] })[];
  warnings: string[];
  /** Why it cannot be run as it is. */
  error: ErrorView | null;
}

export async function readPlan(context: WorkContext, path: string): Promise<PlanFile> {
  const text = readBacklogFile(requireKnown(context, path), path);
  const { readChecklist } = await import('../backlog/checklist.js');
  const file = { path, text, etag: shortHash(text), warnings: [] as string[] };
  try {
    const { goal = '', criteria = [], tasks } = readChecklist(text, path, (warning) => file.warnings.push(warning));
    // It changes the tasks that it is given.
    const open = structuredClone(tasks.filter(({ isDone, leftOut }) => !isDone && !leftOut));
    for (const { where, obstacle } of arrange([{ tasks }], open, queueOf(context)))
      if (obstacle) file.warnings.push(`${where}: ${obstacle}`);
    return {
      ...file,
      goal,
      criteria,
      tasks: tasks.map(({ where, ...task }) => ({ headings: [], ...task })),
      error: null,
    };
  } catch (error) {
    return { ...file, goal: '', criteria: [], tasks: [], error: MamError.from(error).toJSON() };
  }
}

export interface PlanFileOptions {
  /** The call is refused unless the file still has this etag. */
  ifMatch?: string;
}

/** A text with a mistake is saved too, so that it is not lost. */
export function savePlan(
  context: WorkContext,
  path: string,
  text: string,
  { ifMatch }: PlanFileOptions = {},
): Promise<PlanFile> {
  checkText(text, 'plan');
  refuseNul(text, 'plan');
  editUsersFile(requireKnown(context, path), (now) => {
    if (now !== text) requireAsSeen(path, now, ifMatch);
    return text;
  });
  return readPlan(context, path);
}

export async function runPlan(
  context: WorkContext,
  path: string,
  { ifMatch }: PlanFileOptions = {},
): Promise<LoopView[]> {
  const full = requireKnown(context, path);
  requireAsSeen(path, readBacklogFile(full, path), ifMatch);
  return (await runBacklog(context, [full], { keepCommands: true })) as LoopView[];
}

/** Queues the planning of a goal, for the first free name of `PLAN.md`, `PLAN-2.md` and so on. */
export async function draftPlan(
  context: WorkContext,
  goal: string,
  { key }: { key?: string } = {},
): Promise<PlanResult> {
  const { registry, paths } = context;
  const twin = key === undefined ? undefined : registry.loops.withKey(key);
  if (twin?.output) return { path: resolve(paths.workspace, twin.output), tasks: null, loop: twin.id };
  const promised = registry.loops.unfinished().map(({ output }) => output);
  let name = 'PLAN.md';
  for (let count = 2; promised.includes(name) || inspect(resolve(paths.workspace, name)); count++)
    name = `PLAN-${count}.md`;
  return planGoal(context, goal, { out: resolve(paths.workspace, name), key, detach: true, keepCommands: true });
}
