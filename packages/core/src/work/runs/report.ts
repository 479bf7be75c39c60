import { dayMs, isoTime } from '../../platform/clock.js';
import { parseTime } from '../../platform/times.js';
import { refresh } from '../../sessions/reconcile/refresh.js';
import type { Loop } from '../../store/loop-row.js';
import { isInquiry, isUnfinished } from '../../store/loop-row.js';
import type { CriterionResult, StoredPlan } from '../../store/plans.js';
import { nameOfPlan, stateOfPlan } from '../../store/plans.js';
import type { Run } from '../../store/runs.js';
import type { ModelTokens, Tokens } from '../../store/tokens.js';
import { sumOfTokens, sumsByModel } from '../../store/tokens.js';
import type { WorkContext } from '../context.js';
import { hasLiveLoops } from '../loops/engine/liveness.js';
import { reviewLanded } from '../loops/landed.js';
import type { LoopView } from '../loops/view.js';
import { loopViewer, timeView } from '../loops/view.js';
import { advancePlans } from './acceptance.js';
import type { RunProgress } from './progress.js';
import { progressOf } from './progress.js';

export interface ReportOptions {
  /** Such as `22:00`, `12h` or a date. The default is the start of the latest run that had tasks, or else a day ago. */
  since?: string;
}

export interface Report {
  workspace: string;
  since: string;
  /** Those with criteria. */
  plans: PlanView[];
  /** Every unfinished loop, and those that have ended since then. One that has written or tried a plan is left out. */
  loops: LoopView[];
  /** The ids of those loops, by what has become of each. `flagged` are those of `merged` and `kept` with flags, the riskiest first. */
  groups: Record<'needy' | 'open' | 'cancelled' | 'flagged' | NonNullable<LoopView['outcome']>, string[]>;
  /** Of all those loops, and of the run's preflight. */
  usage: Tokens;
  /** The same by model. */
  models: ModelTokens[];
  /** The latest run, with what it has used of its limits. */
  run: RunView | null;
}

export interface PlanView {
  /** Its path from the workspace, or `stdin`. */
  source: string;
  goal: string;
  state: 'open' | 'met' | 'unmet';
  /** What keeps it from being met. */
  findings: string[];
  /** As they were last tried, which was on `commit`. One that has not been is `open`. */
  criteria: (Omit<CriterionResult, 'state'> & { state: CriterionResult['state'] | 'open' })[];
  commit: string | null;
  /** The loop of the latest acceptance, and how many rounds of fixes it has had. */
  acceptance: string | null;
  fixRounds: number;
  /** The ids of its tasks and fixes. */
  loops: string[];
}

function planView(plan: StoredPlan, own: Loop[]): PlanView {
  const { goal, verdict, hold, fixRounds } = plan;
  const tasks = own.filter((loop) => !isInquiry(loop));
  const left = tasks.filter(isUnfinished).length;
  const wait =
    left > 0
      ? `${left === 1 ? 'One task has' : `${left} tasks have`} yet to land.`
      : plan.acceptance && 'Its criteria have yet to be tried.';
  // A failed acceptance may say nothing of some criteria.
  const tried = verdict?.results.map((it) =>
    it.state === 'unmet' && !it.finding ? { ...it, state: 'open' as const } : it,
  );
  const labels = {
    open: 'Not tried',
    manual: 'Only a person can try',
    unmet: verdict?.isOutdated ? 'Unmet when last tried' : 'Unmet',
  };
  const failings = (tried ?? []).flatMap(({ text, state, finding }) =>
    state === 'met' ? [] : `${labels[state]}: ${text}${finding && `\n${finding}`}`,
  );
  return {
    ...{ source: nameOfPlan(plan), goal, state: stateOfPlan(plan), fixRounds, loops: tasks.map(({ id }) => id) },
    findings: [
      hold && `Its criteria are not tried until you run it again, because ${hold}.`,
      wait,
      ...failings,
    ].flatMap((it) => it || []),
    criteria: tried ?? plan.criteria.map((text) => ({ text, state: 'open', finding: '' })),
    ...{ commit: verdict?.commit ?? null, acceptance: plan.acceptance ?? verdict?.loop ?? null },
  };
}

export interface RunView extends Pick<Run, 'tokens' | 'cost' | 'maxTokens' | 'maxTaskTokens' | 'maxCost'> {
  /** If its check has been flaky, the first commit at which it was. Unless `isCertain`, it may have begun earlier. */
  flakyFrom: NonNullable<NonNullable<Run['flakes']>['trace']> | null;
  since: string;
  until: string | null;
  endedAt: string | null;
}

const runView = ({ since, until, endedAt, sources, ownUsage, flakes, learned, ...counts }: Run): RunView => ({
  flakyFrom: flakes?.trace ?? null,
  ...counts,
  since: isoTime(since),
  until: timeView(until),
  endedAt: timeView(endedAt),
});

function groupsOf(loops: LoopView[]): Report['groups'] {
  const ids = (some: LoopView[]) => some.map(({ id }) => id);
  const reverted = new Set(ids(loops.filter(({ outcome }) => outcome === 'reverted')));
  // A revert that has landed shows as the task that it has undone.
  const ended = (wanted: LoopView['outcome']) =>
    loops.filter(({ outcome, undoes }) => outcome === wanted && !reverted.has(undoes ?? ''));
  const flagged = [...ended('merged'), ...ended('kept')].filter(({ flags }) => flags.length > 0);
  return {
    needy: ids(loops.filter(({ needsYou }) => needsYou)),
    open: ids(loops.filter((loop) => isUnfinished(loop) && !loop.needsYou)),
    cancelled: ids(loops.filter(({ state }) => state === 'cancelled')),
    flagged: ids(flagged.sort((a, b) => b.risk - a.risk)),
    ...{ merged: ids(ended('merged')), answered: ids(ended('answered')), kept: ids(ended('kept')) },
    ...{ elsewhere: ids(ended('elsewhere')), reverted: ids(ended('reverted')) },
  };
}

/** A run that only tries a plan's criteria again would otherwise hide the night in which its tasks landed. */
function usualSince({ registry: { loops } }: WorkContext, { since }: Run): number {
  const planId = loops.onlyJudgedIn(since);
  const tasks = planId === undefined ? [] : loops.ofPlan(planId).filter(({ kind }) => kind === 'task');
  return tasks.at(-1)?.run ?? since;
}

export async function reportOf(context: WorkContext, options: ReportOptions = {}): Promise<Report> {
  const { loops, sessions } = context.registry;
  const [run, now] = [context.registry.runs.latest(), context.clock.now()];
  const since =
    options.since === undefined ? (run ? usualSince(context, run) : now - dayMs) : parseTime(options.since, now, -1);
  if (hasLiveLoops(context)) await refresh(context, sessions.active());
  const found = await reviewLanded(context, loops.openOrEndedSince(since));
  advancePlans(context);
  const views = found.map(loopViewer(context));
  const used = [...views.flatMap(({ attempts }) => attempts), ...context.registry.runs.ownUsageSince(since)];
  const shown = views.filter((loop) => !isInquiry(loop) || isUnfinished(loop));
  const planIds = new Set(found.map(({ planId }) => planId));
  const plans = context.registry.plans
    .all()
    .filter((it) => it.criteria.length > 0 && (it.run >= since || planIds.has(it.id)));
  return {
    workspace: context.paths.workspace,
    since: isoTime(since),
    plans: plans.map((plan) => planView(plan, loops.ofPlan(plan.id))),
    loops: shown,
    groups: groupsOf(shown),
    usage: sumOfTokens(used),
    models: sumsByModel(used),
    run: run ? runView(run) : null,
  };
}

export function latestRun(context: WorkContext): (RunView & RunProgress) | null {
  const run = context.registry.runs.latest();
  return run ? { ...runView(run), ...progressOf(context, run) } : null;
}
