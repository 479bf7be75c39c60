import { dirname, resolve } from 'node:path';
import { prepareStateDir } from '../../git/state-dir.js';
import { MamError } from '../../platform/errors.js';
import { inspect } from '../../platform/folders.js';
import { isInside, portable } from '../../platform/paths.js';
import { realPaths } from '../../platform/sandbox/hidden-files.js';
import { requireOperator } from '../../sessions/context/authority.js';
import type { TaskView } from '../backlog/json-tasks.js';
import type { WorkContext } from '../context.js';
import { addLoop, makeRoom } from '../loops/plan.js';
import { checkTask } from '../loops/start.js';
import type { LoopView } from '../loops/view.js';
import { teamIfAny } from '../team/read.js';
import type { RunOptions } from './open-run.js';
import { checkRunOptions, prepareRun } from './open-run.js';
import { waitForRun } from './progress.js';
import { runBacklog } from './run.js';

// `mam plan`. The planning is a loop, so it outlasts this command as any other does.

export interface PlanOptions extends Omit<RunOptions, 'tasks' | 'label' | 'follow' | 'dryRun' | 'sections'> {
  /** The file to write. The default is PLAN.md. */
  out?: string;
  /** The key of the loop that writes it. */
  key?: string;
  /** Runs the plan once it is written. */
  run?: boolean;
  /** Returns as soon as the planning is queued. */
  detach?: boolean;
  /** Called with the plan before it is run. */
  onPlanned?(plan: PlanResult): void;
}

export interface PlanResult {
  path: string;
  /** `null` while it is not written yet. */
  tasks: TaskView[] | null;
  /** The loop that writes it. */
  loop: string;
  /** With `run`, the loops of its tasks. */
  loops?: LoopView[];
}

/** Gives the path as it is stored. */
function checkOutput(context: WorkContext, given: string): string {
  const [path, { workspace }] = [resolve(context.surroundings.cwd, given), context.paths];
  if (!/\.(md|markdown)$/i.test(path))
    throw new MamError('usage', `${given} is not the name of a Markdown file.`, 'Give one that ends in .md.');
  if (!isInside(realPaths([dirname(path)])[0] ?? path, workspace))
    requireOperator(context, 'have a plan written outside the workspace');
  if (inspect(path))
    throw new MamError(
      'refused',
      `${given} exists already, and mam overwrites no file.`,
      `Run it with \`mam run ${given}\`, or name another with --out.`,
    );
  return portable(path, workspace);
}

async function queuePlanning(
  context: WorkContext,
  goal: string,
  output: string,
  options: PlanOptions,
): Promise<string> {
  const { loops } = context.registry;
  const team = await teamIfAny(context);
  await prepareStateDir(context.paths, context.env);
  const twin = loops.unfinished().find((loop) => loop.output === output);
  if (twin?.text === goal) return twin.id;
  if (twin)
    throw new MamError(
      'refused',
      `The loop ${twin.id} writes ${output} for another goal.`,
      `End it with \`mam loop cancel ${twin.id}\`, or name another file with --out.`,
    );
  const { plan, open } = await prepareRun(context, team, options, []);
  // A base that is red is no reason not to plan.
  const tried = { ...plan, policy: { ...plan.policy, check: null, setup: null, hooks: false } };
  return open(tried, (run) => {
    makeRoom(context, plan, 1);
    return addLoop(context, plan, {
      key: options.key ?? null,
      text: goal,
      priority: options.priority ?? 0,
      after: [],
      source: null,
      run: run.since,
      kind: 'plan',
      output,
    });
  });
}

export async function planGoal(context: WorkContext, goal: string, options: PlanOptions = {}): Promise<PlanResult> {
  checkTask(goal, []);
  checkRunOptions(context, options);
  if (options.run && options.detach)
    throw new MamError('usage', 'A plan cannot be run without waiting for it.', 'Leave out one of the two.');
  const output = checkOutput(context, options.out ?? 'PLAN.md');
  const id = await queuePlanning(context, goal, output, options);
  const pathOf = (stored: string | null) => resolve(context.paths.workspace, stored ?? output);
  if (options.detach) return { path: pathOf(output), tasks: null, loop: id };

  const [{ error, output: written }] = (await waitForRun(context, [id], { ...options, isOnlyFor: id })) as [LoopView];
  if (error) {
    const goesOn = error.code === 'aborted' || error.code === 'timeout';
    const hint = `The planning goes on, and writes ${output}. Follow it with \`mam loop wait ${id}\`, and then use \`mam run ${output}\`.`;
    throw new MamError(error.code, error.message, goesOn ? hint : error.hint);
  }
  const path = pathOf(written);
  const result = { path, tasks: (await runBacklog(context, [path], { dryRun: true })) as TaskView[], loop: id };
  options.onPlanned?.(result);
  return options.run ? { ...result, loops: (await runBacklog(context, [path], options, true)) as LoopView[] } : result;
}
