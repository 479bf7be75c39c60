import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { findId } from '../../git/commits.js';
import { checkCount, checkSize, maxBytes, maxCount } from '../../platform/limits.js';
import { someOf } from '../../platform/quoting.js';
import { gitIn } from '../../sessions/worktrees/find.js';
import { isUnfinished } from '../../store/loop-row.js';
import type { StoredPlan } from '../../store/plans.js';
import { stateOfPlan } from '../../store/plans.js';
import type { LoopChoices } from '../../store/settings/loop-choices.js';
import type { Backlog } from '../backlog/sources.js';
import type { WorkContext } from '../context.js';
import { withoutAdmitting } from '../loops/engine/queue.js';
import { baseRefOf } from '../loops/folders/folder.js';
import { planLoops } from '../loops/plan.js';
import { hasStarted, revise } from '../loops/revise.js';
import { teamIfAny } from '../team/read.js';
import { callOff } from './acceptance.js';
import type { Queueing } from './queue-tasks.js';

// Keeps what is stored of each plan in line with its backlog. Those that change it hold a transaction.

const storedPlanOf = ({ registry }: WorkContext, { source }: Backlog) =>
  source ? registry.plans.ofSource(source) : undefined;

/** A session changes only what it has queued itself. */
const mayChange = ({ caller }: WorkContext, { ofLoops }: StoredPlan) => !caller || ofLoops.issuer === caller.name;

export function checkCriteria({ name, criteria = [] }: Backlog): void {
  checkCount(criteria.length, `criteria in ${name}`, maxCount.criteria, 'Keep those that matter most.');
  checkSize(criteria.join(''), `text of the criteria in ${name}`, maxBytes.task / 2);
}

/** An edit of the goal goes to the builders that have begun, and one of the criteria calls off what was made of the old ones. */
export function reviseGoals(context: WorkContext, backlogs: Backlog[]): string[] {
  const { loops, plans } = context.registry;
  return backlogs.flatMap((backlog) => {
    const [plan, { goal = '', criteria = [] }] = [storedPlanOf(context, backlog), backlog];
    if (!plan || !mayChange(context, plan) || isDeepStrictEqual([goal, criteria], [plan.goal, plan.criteria]))
      return [];
    const unfinished = loops.ofPlan(plan.id).filter(isUnfinished);
    const begun =
      goal === plan.goal ? [] : unfinished.filter((loop) => loop.kind === 'task' && hasStarted(loop) && !loop.undoes);
    for (const loop of begun) revise(context, loop, 'text', 'its goal was edited');
    plans.update(plan.id, { goal, criteria, verdict: null, acceptance: null, fixRounds: 0 });
    withoutAdmitting(context, () => {
      for (const loop of unfinished.filter(({ kind }) => kind !== 'task'))
        callOff(context, loop, `${backlog.name} asks for something else now`);
    });
    return begun.length > 0 ? `The new goal goes to the builders of ${someOf(begun.map(({ id }) => id))}.` : [];
  });
}

/** Whether a backlog has criteria that are not known to be met on its base as that is now. */
export async function awaitsAcceptance(context: WorkContext, backlog: Backlog): Promise<boolean> {
  const [plan, { goal = '', criteria = [] }] = [storedPlanOf(context, backlog), backlog];
  if (criteria.length === 0 || !backlog.source) return false;
  if (!plan || stateOfPlan(plan) !== 'met' || !isDeepStrictEqual([goal, criteria], [plan.goal, plan.criteria]))
    return true;
  const { policy } = plan.ofLoops;
  return (
    plan.verdict?.commit !==
    (await findId(gitIn(context), baseRefOf(policy.base as string, policy) ?? `refs/heads/${policy.base}`))
  );
}

/** Stores each backlog as a plan of this run. Those in `partial` are run only in part. */
export function savePlans(
  context: WorkContext,
  backlogs: Backlog[],
  partial: Backlog[],
  { plan, run, priority }: Queueing,
): void {
  const { plans, loops } = context.registry;
  for (const backlog of backlogs) {
    const { source, goal = '', criteria = [] } = backlog;
    if (!source || source.kind === 'label') continue;
    const ofLoops = { ...plan, priority, issuer: context.caller?.name ?? null };
    const stored = plans.ofSource(source) ?? plans.add({ source, goal, criteria, ofLoops, run: run.since });
    if (!mayChange(context, stored)) continue;
    const unfinished = loops.ofPlan(stored.id).filter(isUnfinished);
    for (const { id, kind } of unfinished) if (kind !== 'task') loops.update(id, { run: run.since });
    const hold = partial.includes(backlog)
      ? 'only a section of it was run'
      : plan.policy.base === null
        ? 'its builder has no branch'
        : null;
    // An acceptance that has ended while this command was starting is the one that it would ask for.
    const isJustJudged = (loops.find(stored.verdict?.loop ?? '')?.endedAt ?? 0) > context.beganAt;
    plans.update(stored.id, {
      ...{ ofLoops, run: run.since, hold, isDue: criteria.length > 0 ? 1 : 0 },
      ...(unfinished.length === 0 &&
        !isJustJudged && {
          fixRounds: 0,
          verdict: stored.verdict && { ...stored.verdict, isOutdated: true },
        }),
    });
  }
}

/** Gives the acceptances and fixes that are yet to come what mam.yaml says now. */
export async function revisePlans(context: WorkContext, flags: LoopChoices = {}): Promise<void> {
  const { plans, loops } = context.registry;
  for (const { id, ofLoops, criteria, source } of plans.all()) {
    if (criteria.length === 0 || !loops.ofPlan(id).some(isUnfinished)) continue;
    const backlogs = 'path' in source ? [resolve(context.paths.workspace, source.path)] : [];
    const revised = await planLoops(
      context,
      await teamIfAny(context),
      { ...ofLoops.given, ...flags },
      { earlier: ofLoops.policy, backlogs },
    );
    plans.update(id, { ofLoops: { ...ofLoops, place: undefined, ...revised } });
  }
}
