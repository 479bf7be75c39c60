import { dayMs, isoTime } from '../../platform/clock.js';
import { parseTime } from '../../platform/times.js';
import { refresh } from '../../sessions/reconcile/refresh.js';
import type { Tokens } from '../../store/attempts.js';
import { sumOfTokens } from '../../store/attempts.js';
import type { Run } from '../../store/runs.js';
import type { WorkContext } from '../context.js';
import { hasLiveLoops } from '../loops/engine/queue.js';
import { reviewLanded } from '../loops/landed.js';
import type { LoopView } from '../loops/view.js';
import { loopViewer, timeView } from '../loops/view.js';
import type { RunProgress } from './progress.js';
import { progressOf } from './progress.js';

export interface ReportOptions {
  /** Such as `22:00`, `12h` or a date. The default is the start of the latest run, or else a day ago. */
  since?: string;
}

export interface Report {
  workspace: string;
  since: string;
  /** Every unfinished loop, and those that have ended since then. */
  loops: LoopView[];
  /** Of those loops, and of the run's preflight. */
  usage: Tokens;
  /** The latest run, with what it has used of its limits. */
  run: RunView | null;
}

export interface RunView extends Pick<Run, 'tokens' | 'maxTokens' | 'maxTaskTokens'> {
  /** If its check has been flaky, the first commit at which it was. Unless `isCertain`, it may have begun earlier. */
  flakyFrom: NonNullable<NonNullable<Run['flakes']>['trace']> | null;
  since: string;
  until: string | null;
  endedAt: string | null;
}

const runView = ({ since, until, endedAt, sources, ownUsage, flakes, ...counts }: Run): RunView => ({
  flakyFrom: flakes?.trace ?? null,
  ...counts,
  since: isoTime(since),
  until: timeView(until),
  endedAt: timeView(endedAt),
});

export async function reportOf(context: WorkContext, options: ReportOptions = {}): Promise<Report> {
  const { loops, sessions } = context.registry;
  const [run, now] = [context.registry.runs.latest(), context.clock.now()];
  const since = options.since === undefined ? (run?.since ?? now - dayMs) : parseTime(options.since, now, -1);
  if (hasLiveLoops(context)) await refresh(context, sessions.active());
  const views = (await reviewLanded(context, loops.openOrEndedSince(since))).map(loopViewer(context));
  return {
    workspace: context.paths.workspace,
    since: isoTime(since),
    loops: views,
    usage: sumOfTokens([...views.map(({ usage }) => usage), ...(run && run.since >= since ? [run.ownUsage] : [])]),
    run: run ? runView(run) : null,
  };
}

export function latestRun(context: WorkContext): (RunView & RunProgress) | null {
  const run = context.registry.runs.latest();
  return run ? { ...runView(run), ...progressOf(context, run) } : null;
}
