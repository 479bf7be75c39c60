import { resolve } from 'node:path';
import { prepareStateDir } from '../../git/state-dir.js';
import { MamError } from '../../platform/errors.js';
import { portable } from '../../platform/paths.js';
import { someOf } from '../../platform/quoting.js';
import { asCaller, requireOperator } from '../../sessions/context/authority.js';
import { distinct } from '../../sessions/operations/each.js';
import { inAndOut, sumOfTokens } from '../../store/attempts.js';
import { membersOfLoop, workerNamed } from '../../store/loop-row.js';
import type { Run } from '../../store/runs.js';
import type { BudgetChoices, LoopChoices } from '../../store/settings/loop-choices.js';
import type { TaskView } from '../backlog/json-tasks.js';
import type { Backlog } from '../backlog/sources.js';
import type { WorkContext } from '../context.js';
import { locateForge } from '../forge/locate.js';
import { describeBudget } from '../loops/budget.js';
import { admit, changeQueue, queueStateOf } from '../loops/engine/queue.js';
import { reviewLanded } from '../loops/landed.js';
import type { LoopPlan } from '../loops/plan.js';
import { planLoops, queueLimitsOf, tryPlan } from '../loops/plan.js';
import { choicesIn, chosenFrom } from '../loops/policy.js';
import { planPolicies, whenNotLanding } from '../loops/revise.js';
import { nextRun, openRun } from '../loops/runs.js';
import { awaitedIds, checkPriority } from '../loops/start.js';
import type { LoopView } from '../loops/view.js';
import { loopViewer } from '../loops/view.js';
import { refuseWaitOfMember } from '../loops/wait.js';
import { approve } from '../team/approval.js';
import type { Team } from '../team/file.js';
import { noTeam, teamIfAny } from '../team/read.js';
import { bringUpMembers } from '../up.js';
import { followedLabel, reviseFollowing, startFollowing, stopFollowing } from './follow.js';
import { readLabel } from './issues.js';
import type { OpenTask } from './order.js';
import { openTasksOf } from './order.js';
import { preflight, warnOfUncountedTokens } from './preflight.js';
import type { RunWaitOptions } from './progress.js';
import { waitForRun } from './progress.js';
import { dropGone, queueTasks, reviseTexts } from './queue-tasks.js';

export interface RunOptions extends LoopChoices, BudgetChoices, RunWaitOptions {
  /** What the source `-` reads: the tasks, or their JSON. Without that source they are only added, and none is dropped. */
  tasks?: string | readonly TaskView[];
  /** Takes the forge's open issues with this label too. */
  label?: string;
  /** Keeps taking new ones, until a `run` has it false. */
  follow?: boolean;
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
  wait?: boolean;

  /** Called once the tasks are queued. */
  onQueued?(summary: RunSummary): void;
}

/** What a run has been started with, in words for people. */
export interface RunSummary {
  base: string;
  team: string;
  tasks: string;
  budget: string;
}

async function readBacklogs(
  context: WorkContext,
  given: readonly string[],
  options: RunOptions,
  team: Team,
): Promise<Backlog[]> {
  const { tasks, label } = options;
  const { readJsonTasks, readPath } = await import('../backlog/sources.js');
  const last = context.registry.runs.latest();
  const named = given.filter((name) => name !== '-').map((name) => resolve(context.surroundings.cwd, name));
  const usual =
    team.backlog.length > 0
      ? team.backlog
      : (last?.sources ?? []).map((path) => resolve(context.paths.workspace, path));
  const hasInput = given.includes('-');
  const backlogs = distinct(given.length > 0 || (tasks ?? label) !== undefined ? named : usual).map((path) =>
    readPath(context, path),
  );
  if (hasInput || tasks !== undefined) {
    const name = hasInput ? 'stdin' : 'the list';
    backlogs.push({ source: hasInput ? { kind: 'input' } : null, name, tasks: readJsonTasks(tasks ?? '', name) });
  }
  const empty = backlogs.find((backlog) => backlog.tasks.length === 0);
  if (empty)
    throw new MamError(
      'usage',
      `${empty.name} has no task.`,
      empty.source?.kind === 'checklist' ? 'Write each on a line such as: - [ ] Add a logout button' : 'Add one.',
    );
  if (label !== undefined)
    backlogs.push(await readLabel(context, await locateForge(context, chosenFrom(context, options, team)), label));
  // Tasks from stdin or a label are not read again unasked, and a larger budget must still reach them.
  if (backlogs.length > 0 || followedLabel(context) || (last && context.registry.loops.isUnderWay(last.since)))
    return backlogs;
  throw new MamError(
    'usage',
    'No backlog was named.',
    'Give one, as in `mam run TODO.md`, or write `backlog: TODO.md` in mam.yaml.',
  );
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

function summaryOf(
  context: WorkContext,
  { policy }: LoopPlan,
  run: Run,
  counts: { open: number; added: number },
): RunSummary {
  const { builder, reviewers, planner, check, merge, pr, forge, base } = policy;
  const parts = [
    planner && `${planner} plans`,
    `${builder} builds`,
    check ? `\`${check}\` checks` : 'no check',
    reviewers.length > 0 ? `${reviewers.join(' and ')} review${reviewers.length > 1 ? '' : 's'}` : 'no review',
  ];
  const parallel = workerNamed(policy, builder) ? queueStateOf(context).parallel : 1;
  return {
    base: `${base ?? `the folder of ${builder}`}${pr ? ` of ${forge?.url}/${forge?.repository}, by pull requests` : ''}${merge ? '' : '; mam merges nothing, since `merge` is off'}`,
    team: parts.filter(Boolean).join(', '),
    tasks: `${counts.open}${counts.added === counts.open ? '' : `, of which ${counts.added} new`}, ${parallel} at a time`,
    budget: describeBudget(run),
  };
}

async function startRun(
  context: WorkContext,
  team: Team,
  backlogs: Backlog[],
  tasks: OpenTask[],
  options: RunOptions,
): Promise<string[]> {
  const { loops } = context.registry;
  const isOperator = context.actor === 'operator';
  const wishes = { given: options, file: team.budget };
  const paths = backlogs.flatMap(({ path }) => path ?? []);
  const [expected, after] = [nextRun(context, wishes), awaitedIds(context, options.after)];
  if (isOperator && team !== noTeam) approve(context, team, options);
  if (isOperator) await bringUpTeam(context, team, options);
  const keys = new Set(tasks.map(({ key }) => key));
  const plan = await planLoops(context, team, options, { backlogs: paths, needsForge: options.label !== undefined });
  const limits = queueLimitsOf(context, options, team);
  if (options.wait) refuseWaitOfMember(context, membersOfLoop(plan));
  await tryPlan(context, plan);
  await warnOfUncountedTokens(context, plan, expected);

  // What is under way must not land by its old text or settings while the preflight runs.
  const revisePolicies = isOperator
    ? await planPolicies(context, ({ key }) => (keys.has(key as string) ? plan : undefined))
    : () => [];
  const [ofTasks, ofPolicies] = await whenNotLanding(context, () => [
    [...dropGone(context, backlogs, tasks), ...reviseTexts(context, tasks)],
    revisePolicies(),
  ]);
  for (const line of [...ofTasks, ...ofPolicies]) context.inform(line);
  const added = tasks.filter(({ key }) => !loops.withKey(key)).length;
  const hasNews = added > 0 || ofPolicies.length > 0 || options.follow || !loops.isUnderWay(expected.since);
  const isTried = isOperator && options.preflight !== false && hasNews;
  const trialUsage = isTried ? await preflight(context, plan, paths) : sumOfTokens([]);

  const { ids, summary } = asCaller(context, () => {
    const run = nextRun(context, wishes);
    Object.assign(run, {
      tokens: run.tokens + inAndOut(trialUsage),
      ownUsage: sumOfTokens([run.ownUsage, trialUsage]),
    });
    if (options.follow) startFollowing(context, plan, options.label as string, options.priority);
    if ((paths.length > 0 || options.label !== undefined) && isOperator)
      run.sources = paths.map((path) => portable(path, context.paths.workspace));
    changeQueue(context, limits);
    openRun(context, run);
    const queued = queueTasks(context, tasks, { plan, run, after, priority: options.priority ?? 0 });
    if (isOperator) changeQueue(context, { isPaused: false, streak: null });
    admit(context);
    return { ids: queued, summary: summaryOf(context, plan, run, { open: tasks.length, added }) };
  });
  options.onQueued?.(summary);
  return ids;
}

/** For a run that has only a new budget, and no tasks to read. */
async function goOn(context: WorkContext, team: Team, options: RunOptions): Promise<string[]> {
  const isOperator = context.actor === 'operator';
  if (isOperator && team !== noTeam) approve(context, team, options);
  const since = context.registry.runs.latest()?.since;
  const flags = { given: choicesIn(options) };
  const revisePolicies = isOperator
    ? await planPolicies(context, ({ run }) => (run === since ? flags : undefined))
    : () => [];
  for (const line of await whenNotLanding(context, revisePolicies)) context.inform(line);
  if (isOperator) await reviseFollowing(context, flags.given);
  return asCaller(context, () => {
    const run = nextRun(context, { given: options, file: team.budget });
    openRun(context, run);
    if (isOperator) changeQueue(context, { ...queueLimitsOf(context, options, team), isPaused: false, streak: null });
    admit(context);
    return context.registry.loops.ofRun(run.since).flatMap(({ id, state }) => (state === 'cancelled' ? [] : id));
  });
}

/** Queues a loop for each open task of some backlogs, and gives those loops. */
export async function runBacklog(
  context: WorkContext,
  sources: readonly string[] = [],
  options: RunOptions = {},
): Promise<LoopView[] | TaskView[]> {
  for (const key of ['until', 'maxTokens', 'maxTaskTokens'] as const)
    if (options[key] !== undefined) requireOperator(context, 'choose a budget');
  if (options.yes) requireOperator(context, 'approve the commands and grants of mam.yaml');
  checkPriority(options.priority);
  if ((options.label ?? options.follow) !== undefined) requireOperator(context, 'take issues from the forge');
  if (options.follow && options.label === undefined)
    throw new MamError('usage', '--follow needs a label.', 'Add --label NAME.');
  const team = await teamIfAny(context);
  if (options.follow === false && !options.dryRun) {
    stopFollowing(context);
    if (sources.length === 0 && options.label === undefined) return [];
  }
  // The file may name the forge that gets the token.
  if (options.label !== undefined && team !== noTeam && context.actor === 'operator') {
    await prepareStateDir(context.paths, context.env);
    approve(context, team, options);
  }
  const backlogs = await readBacklogs(context, sources, options, team);
  const named = backlogs.flatMap((backlog) =>
    backlog.tasks.flatMap(({ key, after, isDone }) => (isDone ? [] : [key, ...after])),
  );
  await reviewLanded(
    context,
    distinct(named).flatMap((key) => context.registry.loops.withKey(key) ?? []),
  );
  const tasks = openTasksOf(context, backlogs);
  if (options.dryRun) return tasks.map(({ key, title, text, after }) => ({ key, title, text, after }));

  await prepareStateDir(context.paths, context.env);
  const { loops } = context.registry;
  const passed = tasks.flatMap(({ key }) => loops.withKey(key) ?? []).filter(({ state }) => state === 'passed');
  if (passed.length > 0)
    context.warn(
      `These open tasks have passed before, and are not done again: ${someOf(passed.map(({ key }) => `"${key}"`))}. To repeat one, give it a new id.`,
    );
  if (options.label !== undefined && tasks.length === 0)
    context.warn(`No open issue with the label ${options.label} can be taken now.`);
  let ids = passed.map(({ id }) => id);
  if (backlogs.length === 0) ids = await goOn(context, team, options);
  else if (passed.length < tasks.length || options.follow)
    ids = await startRun(context, team, backlogs, tasks, options);
  else for (const line of await whenNotLanding(context, () => dropGone(context, backlogs, tasks))) context.inform(line);
  return options.wait ? waitForRun(context, ids, options) : ids.map((id) => loops.get(id)).map(loopViewer(context));
}
