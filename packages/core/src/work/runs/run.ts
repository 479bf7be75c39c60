import { resolve } from 'node:path';
import { prepareStateDir } from '../../git/state-dir.js';
import { MamError } from '../../platform/errors.js';
import { someOf, titleOf } from '../../platform/quoting.js';
import { asCaller } from '../../sessions/context/authority.js';
import { distinct } from '../../sessions/operations/each.js';
import type { Loop } from '../../store/loop-row.js';
import type { TaskView } from '../backlog/json-tasks.js';
import type { Backlog } from '../backlog/sources.js';
import type { WorkContext } from '../context.js';
import { locateForge } from '../forge/locate.js';
import { admit } from '../loops/engine/queue.js';
import { changeQueue } from '../loops/engine/queue-state.js';
import { reviewLanded } from '../loops/landed.js';
import { queueLimitsOf } from '../loops/plan.js';
import { choicesIn, chosenFrom } from '../loops/policy.js';
import { planPolicies, whenNotLanding } from '../loops/revise.js';
import { nextRun, openRun } from '../loops/runs.js';
import { awaitedIds } from '../loops/start.js';
import type { LoopView } from '../loops/view.js';
import { loopViewer } from '../loops/view.js';
import { approve } from '../team/approval.js';
import type { Team } from '../team/file.js';
import { noTeam, teamIfAny } from '../team/read.js';
import { advancePlans } from './acceptance.js';
import { followedLabel, reviseFollowing, startFollowing, stopFollowing } from './follow.js';
import { readLabel } from './issues.js';
import type { RunOptions } from './open-run.js';
import { checkRunOptions, prepareRun } from './open-run.js';
import type { OpenTask } from './order.js';
import { openTasksOf } from './order.js';
import { awaitsAcceptance, checkCriteria, reviseGoals, revisePlans, savePlans } from './plans.js';
import { waitForRun } from './progress.js';
import { dropGone, queueTasks, reviseTexts } from './queue-tasks.js';
import { summaryOf } from './summary.js';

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
  const paths = distinct(given.length > 0 || (tasks ?? label) !== undefined ? named : usual);
  const backlogs = await Promise.all(paths.map((path) => readPath(context, path)));
  if (hasInput || tasks !== undefined) {
    const name = hasInput ? 'stdin' : 'the list';
    backlogs.push({ source: hasInput ? { kind: 'input' } : null, name, ...readJsonTasks(tasks ?? '', name) });
  }
  for (const backlog of backlogs) checkCriteria(backlog);
  const empty = backlogs.find((backlog) => backlog.tasks.length === 0 && !backlog.criteria?.length);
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

interface Taken {
  backlogs: Backlog[];
  tasks: OpenTask[];
  /** The backlogs of which only a section is taken. */
  partial: Backlog[];
}

async function startRun(
  context: WorkContext,
  team: Team,
  { backlogs, tasks, partial }: Taken,
  options: RunOptions,
  continues: boolean,
): Promise<string[]> {
  const { loops, plans } = context.registry;
  const after = awaitedIds(context, options.after);
  const { plan, open, isUnderWay } = await prepareRun(
    context,
    team,
    options,
    backlogs.flatMap(({ path }) => path ?? []),
    continues,
  );

  // What is under way must not land by its old text or settings while the preflight runs.
  const keys = new Set(tasks.map(({ key }) => key));
  const planIds = backlogs.flatMap(({ source }) => (source && plans.ofSource(source)?.id) ?? []);
  const isOwn = ({ key, kind, planId }: Loop) =>
    keys.has(key as string) || (kind !== 'task' && planIds.includes(planId as number));
  const revisePolicies =
    context.actor === 'operator' ? await planPolicies(context, (loop) => (isOwn(loop) ? plan : undefined)) : () => [];
  const [ofTasks, ofPolicies] = await whenNotLanding(context, () => [
    [...dropGone(context, backlogs, tasks), ...reviseTexts(context, tasks), ...reviseGoals(context, backlogs)],
    revisePolicies(),
  ]);
  for (const line of [...ofTasks, ...ofPolicies]) context.inform(line);

  const added = tasks.filter(({ key }) => !loops.withKey(key)).length;
  const hasNews = added > 0 || ofPolicies.length > 0 || options.follow || !isUnderWay();
  const { ids, summary } = await open(hasNews && plan, (run) => {
    const queueing = { plan, run, after, priority: options.priority ?? 0 };
    if (options.follow) startFollowing(context, plan, options.label as string, options.priority);
    savePlans(context, backlogs, partial, queueing);
    return {
      ids: queueTasks(context, tasks, queueing),
      summary: summaryOf(context, plan, run, backlogs, tasks, added),
    };
  });
  advancePlans(context);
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
  if (isOperator) await revisePlans(context, flags.given);
  return asCaller(context, () => {
    const run = nextRun(context, { given: options, file: team.budget });
    openRun(context, run);
    if (isOperator) changeQueue(context, { ...queueLimitsOf(context, options, team), isPaused: false, streak: null });
    admit(context);
    return context.registry.loops.ofRun(run.since).flatMap(({ id, state }) => (state === 'cancelled' ? [] : id));
  });
}

/** Queues a loop for each open task of some backlogs, and gives those loops. With `continues` they join the run that has written their plan. */
export async function runBacklog(
  context: WorkContext,
  sources: readonly string[] = [],
  options: RunOptions = {},
  continues = false,
): Promise<LoopView[] | TaskView[]> {
  checkRunOptions(context, options);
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
  const { tasks, partial } = openTasksOf(context, backlogs, options);
  const criteria = backlogs.flatMap((backlog) => backlog.criteria ?? []);
  if (options.dryRun && criteria.length > 0)
    context.inform(`Tried at the end:${criteria.map((text) => `\n  ${titleOf({ text })}`).join('')}`);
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
  const isUnjudged = (await Promise.all(backlogs.map((backlog) => awaitsAcceptance(context, backlog)))).some(Boolean);
  let ids = passed.map(({ id }) => id);
  if (backlogs.length === 0) ids = await goOn(context, team, options);
  else if (passed.length < tasks.length || options.follow || isUnjudged)
    ids = await startRun(context, team, { backlogs, tasks, partial }, options, continues);
  else {
    const news = await whenNotLanding(context, () => [
      ...dropGone(context, backlogs, tasks),
      ...reviseGoals(context, backlogs),
    ]);
    for (const line of news) context.inform(line);
  }
  return options.wait ? waitForRun(context, ids, options) : ids.map((id) => loops.get(id)).map(loopViewer(context));
}
