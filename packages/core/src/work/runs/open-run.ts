import { MamError } from '../../platform/errors.js';
import { portable } from '../../platform/paths.js';
import { asCaller, requireOperator } from '../../sessions/context/authority.js';
import { distinct } from '../../sessions/operations/each.js';
import { membersOfLoop } from '../../store/loop-row.js';
import type { LoopPlan } from '../../store/plans.js';
import type { Budget, Run } from '../../store/runs.js';
import type { BudgetChoices, LoopChoices } from '../../store/settings/loop-choices.js';
import { userConfigPath } from '../../store/settings/user-config.js';
import type { ModelTokens } from '../../store/tokens.js';
import { inAndOut, sumOfTokens, sumsByModel } from '../../store/tokens.js';
import type { TaskView } from '../backlog/json-tasks.js';
import type { WorkContext } from '../context.js';
import { admit } from '../loops/engine/queue.js';
import { changeQueue } from '../loops/engine/queue-state.js';
import { planLoops, queueLimitsOf, tryPlan } from '../loops/plan.js';
import { budgetKeys, nextRun, openRun } from '../loops/runs.js';
import { checkPriority } from '../loops/start.js';
import { refuseWaitOfMember } from '../loops/wait.js';
import { approve } from '../team/approval.js';
import type { Team } from '../team/file.js';
import { noTeam } from '../team/read.js';
import { bringUpMembers } from '../up.js';
import { preflight, warnOfUncountedTokens } from './preflight.js';
import type { RunWaitOptions } from './progress.js';
import type { RunSummary } from './summary.js';

// What `plan` and `run` both do before they queue anything.

export interface RunOptions extends LoopChoices, BudgetChoices, RunWaitOptions {
  /** What the source `-` reads: the tasks, or their JSON. Without that source they are only added, and none is dropped. */
  tasks?: string | readonly TaskView[];
  /** Takes the forge's open issues with this label too. */
  label?: string;
  /** Keeps taking new ones, until a `run` has it false. */
  follow?: boolean;
  /** Takes only the tasks under a heading that holds one of these texts, left out or not. */
  sections?: string[];
  /** The ids or keys of loops that every task comes after. */
  after?: string[];
  /** Added to the priority of each task. */
  priority?: number;
  /** Gives the tasks, and starts nothing. */
  dryRun?: boolean;
  /** With false, nothing is tried first. */
  preflight?: boolean;
  /** Approves the commands and grants that have changed in mam.yaml. */
  yes?: boolean;
  /** What has changed in mam.yaml since it was approved does not count, and nothing is approved. */
  keepCommands?: boolean;
  wait?: boolean;
  /** Called once the tasks are queued. */
  onQueued?(summary: RunSummary): void;
}

export function checkRunOptions(context: WorkContext, options: RunOptions): void {
  for (const key of budgetKeys) if (options[key] !== undefined) requireOperator(context, 'choose a budget');
  if (options.yes) requireOperator(context, 'approve the commands and grants of mam.yaml');
  checkPriority(options.priority);
  if ((options.label ?? options.follow) !== undefined) requireOperator(context, 'take issues from the forge');
  if (options.follow && options.label === undefined)
    throw new MamError('usage', '--follow needs a label.', 'Add --label NAME.');
}

/** Starts those of mam.yaml's sessions that the loops need. */
async function bringUpTeam(context: WorkContext, team: Team, given: LoopChoices): Promise<void> {
  const { builder, reviewers = [], planner } = team.loop;
  const names = [given.builder ?? builder ?? [], given.reviewers ?? reviewers, given.planner ?? planner ?? []].flat();
  const outcomes = await bringUpMembers(
    context,
    team,
    distinct(names).filter((name) => team.members.has(name)),
  );
  const [error] = outcomes.flatMap((outcome) => outcome.error ?? []);
  if (error) throw new MamError(error.code, error.message, error.hint);
}

function warnOfUnpriced(context: WorkContext, trials: ModelTokens[], { maxCost }: Budget): void {
  for (const { model, cost } of maxCost === null ? [] : sumsByModel(trials))
    if (cost === null)
      context.warn(
        `${model ?? 'A model'} has no list price, so what it uses does not count against --max-cost. Give it one under \`prices:\` in ${userConfigPath(context.env)}.`,
      );
}

/**
 * Works out and tries what the loops are to be started with. `paths` are the backlogs. `open` then runs the preflight
 * for a plan, if it is given one, and calls `queue` in the transaction that opens the run.
 */
export async function prepareRun(
  context: WorkContext,
  team: Team,
  options: RunOptions,
  paths: string[],
  continues = false,
) {
  const isOperator = context.actor === 'operator';
  const wishes = { given: options, file: team.budget, continues };
  const expected = nextRun(context, wishes);
  if (isOperator && team !== noTeam && !options.keepCommands) approve(context, team, options);
  if (isOperator) await bringUpTeam(context, team, options);
  const plan = await planLoops(context, team, options, { backlogs: paths, needsForge: options.label !== undefined });
  const limits = queueLimitsOf(context, options, team);
  if (options.wait) refuseWaitOfMember(context, membersOfLoop(plan));
  await tryPlan(context, plan);
  await warnOfUncountedTokens(context, plan, expected);

  async function open<T>(tried: LoopPlan | false, queue: (run: Run) => T): Promise<T> {
    const trials = tried && isOperator && options.preflight !== false ? await preflight(context, tried, paths) : [];
    warnOfUnpriced(context, trials, expected);
    return asCaller(context, () => {
      const run = nextRun(context, wishes);
      Object.assign(run, {
        tokens: run.tokens + inAndOut(sumOfTokens(trials)),
        cost: trials.reduce((sum, { cost }) => sum + (cost ?? 0), run.cost),
        ownUsage: sumsByModel([...run.ownUsage, ...trials]),
      });
      if ((paths.length > 0 || options.label !== undefined) && isOperator)
        run.sources = paths.map((path) => portable(path, context.paths.workspace));
      changeQueue(context, limits);
      openRun(context, run);
      const queued = queue(run);
      if (isOperator) changeQueue(context, { isPaused: false, streak: null });
      admit(context);
      return queued;
    });
  }
  return { plan, open, isUnderWay: () => context.registry.loops.isUnderWay(expected.since) };
}
