import { nameOfPlan, stateOfPlan } from '../../store/plans.js';
import type { Budget, Run } from '../../store/runs.js';
import type { BudgetChoices } from '../../store/settings/loop-choices.js';
import type { WorkContext } from '../context.js';
import { budgetFrom, limitOfRun } from './budget.js';
import { goesOnByItself, isTraceDue } from './engine/liveness.js';
import { reviewOrder } from './engine/queue.js';
import { queueStateOf } from './engine/queue-state.js';

// When a run begins, goes on and ends.

/** So long after a run has ended, what an agent queues still counts for it. An agent could otherwise renew its own budget. */
const agentsGraceMs = 3600_000;

interface Wishes {
  given?: BudgetChoices;
  file: BudgetChoices;
  /** The last run has only written the plan, and goes on with it. */
  continues?: boolean;
}

export const budgetKeys = ['until', 'maxTokens', 'maxTaskTokens', 'maxCost'] as const;

/** The run that new loops would join: the last one while that is under way, and else a new one. */
export function nextRun(context: WorkContext, { given = {}, file, continues }: Wishes): Run {
  const isForAgent = context.actor !== 'operator';
  const now = context.clock.now();
  const last = context.registry.runs.latest();
  const isUnderWay =
    last && (continues || context.registry.loops.isUnderWay(last.since) || context.registry.plans.due().length > 0);
  const fresh = {
    since: now,
    tokens: 0,
    flakes: null,
    cost: 0,
    ownUsage: [],
    learned: [],
    sources: last?.sources ?? [],
    endedAt: null,
  };
  const unlimited = { until: null, maxTokens: null, maxTaskTokens: null, maxCost: null };
  if (isForAgent && last && (isUnderWay || now - (last.endedAt ?? now) < agentsGraceMs))
    return { ...last, endedAt: null };
  if (isForAgent) {
    // An agent may have written the file, so that cannot lift a limit that the operator has given.
    const written = { ...unlimited, ...budgetFrom(file, now) };
    const lower = (key: Exclude<keyof Budget, 'until'>) =>
      [written[key], last?.[key] ?? null].filter((limit) => limit !== null).sort((a, b) => a - b)[0] ?? null;
    return {
      ...fresh,
      until: written.until,
      maxTokens: lower('maxTokens'),
      maxTaskTokens: lower('maxTaskTokens'),
      maxCost: lower('maxCost'),
    };
  }
  const ongoing = isUnderWay ? { ...last, until: (last.until ?? 0) > now ? last.until : null } : unlimited;
  const chosen = Object.fromEntries(budgetKeys.map((key) => [key, given[key] ?? file[key]]));
  return { ...fresh, ...ongoing, ...budgetFrom(chosen, now), endedAt: null };
}

/** The run of a loop that is started by itself: the one under way, or for an agent one that has a limit. The caller holds a transaction. */
export function joinRun(context: WorkContext, file: BudgetChoices): number | null {
  const { runs, loops } = context.registry;
  const last = runs.latest();
  if (last && loops.isUnderWay(last.since)) return last.since;
  const next = context.actor === 'operator' ? undefined : nextRun(context, { file });
  if (!next || budgetKeys.every((key) => next[key] === null)) return null;
  runs.save(next);
  return next.since;
}

/** Makes this the latest run, and lets the loops go on that another budget has held. The caller holds a transaction. */
export function openRun(context: WorkContext, run: Run): void {
  context.registry.runs.save(run);
  for (const loop of context.registry.loops.inState('queued')) if (!loop.isReady) reviewOrder(context, loop);
}

/** Whether nothing of a run can go on without a person. */
export function isAtRest(context: WorkContext, { since }: Pick<Run, 'since'>): boolean {
  const { loops } = context.registry;
  if (isTraceDue(context) || (context.registry.plans.due().length > 0 && !queueStateOf(context).isPaused)) return false;
  if (loops.isUnderWay(since)) return !goesOnByItself(context);
  return [...loops.untidyIds(), ...loops.forgeDueIds(context.clock.now())].every((id) => loops.get(id).run !== since);
}

/** Notes that the latest run has come to rest, or has left it. */
export function reviewRun(context: WorkContext): void {
  const { registry, clock } = context;
  const changed = () => {
    const run = context.registry.runs.latest();
    return run && !queueStateOf(context).isPaused && isAtRest(context, run) !== (run.endedAt !== null)
      ? run
      : undefined;
  };
  if (!changed()) return;
  registry.transaction(() => {
    const run = changed();
    if (!run) return;
    context.registry.runs.save({ ...run, endedAt: run.endedAt === null ? clock.now() : null });
    if (run.endedAt !== null) return;
    const { passed, 'needs-person': needsPerson, queued, running } = registry.loops.countsOfRun(run.since);
    const waiting = queued + running;
    const goals = registry.plans.all().filter((it) => it.run === run.since && it.criteria.length > 0);
    const parts = [
      ...goals.map((it) => `${nameOfPlan(it)} is ${stateOfPlan(it)}`),
      passed + needsPerson + waiting === 0 && registry.loops.ofRun(run.since).find(({ output }) => output)?.reason,
      `${passed} passed`,
      needsPerson && `${needsPerson} set aside`,
      waiting && `${waiting} waiting`,
    ];
    const limit = waiting > 0 && limitOfRun(context, run);
    const detail = `${parts.filter(Boolean).join(', ')}${limit ? `, because ${limit.reason}` : ''}. See \`mam report\`.`;
    registry.events.add('run-ended', null, { passed, needsPerson, waiting, detail });
  });
}
