import { isoTime } from '../../platform/clock.js';
import type { Deadline, WaitOptions } from '../../platform/deadline.js';
import { MamError } from '../../platform/errors.js';
import { titleOf } from '../../platform/quoting.js';
import { monitorKeeper } from '../../sessions/context/ensure-monitor.js';
import { distinct } from '../../sessions/operations/each.js';
import type { Span } from '../../store/attempts.js';
import type { Loop } from '../../store/loop-row.js';
import { isInquiry } from '../../store/loop-row.js';
import type { Run } from '../../store/runs.js';
import type { WorkContext } from '../context.js';
import { limitOfRun } from '../loops/budget.js';
import { idleReader } from '../loops/engine/idle.js';
import { queueStateOf } from '../loops/engine/queue-state.js';
import { checksAtOnce } from '../loops/gates/check-slots.js';
import { isAtRest } from '../loops/runs.js';
import type { LoopView } from '../loops/view.js';
import { loopViewer } from '../loops/view.js';
import type { LoopStep } from '../loops/wait.js';
import { needsPersonError, stepTeller } from '../loops/wait.js';
import { followedLabel } from './follow.js';

export interface RunProgress {
  /** The loops of the run, without cancelled ones. */
  total: number;
  passed: number;
  needsPerson: number;
  tokens: number;
  /** In dollars, of the tokens that have a price. */
  cost: number;
  /** `since` is when its step began. */
  running: (Pick<LoopView, 'id' | 'title' | 'step' | 'round' | 'cause' | 'placeInLine'> & { since: string })[];
  /** When it will probably end, by how long the latest loops took. `null` until one has passed. */
  estimate: string | null;
}

export interface RunWaitOptions extends WaitOptions {
  /** The run takes new issues, so it ends only with its budget. */
  follow?: boolean;
  /** Called for each step that one of the loops takes. */
  onStep?(step: LoopStep & { title: string }): void;
  /** Called about twice a second. */
  onRunProgress?(progress: RunProgress): void;
}

const lookMs = 500;

/** The agents and the checks each have their own slots, so whichever has more work left sets the end. */
function estimatedEnd(context: WorkContext, { since }: Run, queued: number): number | undefined {
  const { loops, attempts } = context.registry;
  const [usual, now] = [loops.usualTask(), context.clock.now()];
  const running = loops.inState('running').filter(({ run }) => run === since);
  if (!usual || !running[0]) return undefined;
  const idleOf = idleReader(context);
  const left = running.map(({ id, step }) => {
    const turns = attempts.ofLoop(id).filter(({ job }) => job);
    const length = (spans: Span[]) => spans.reduce((sum, [from, to]) => sum + to - from, 0);
    const spent = length(turns.map((it) => [it.startedAt, it.endedAt ?? now])) - length(turns.flatMap(idleOf));
    // A loop has two checks: of its own tree, and of the one that lands.
    return {
      agents: step === 'merge' ? 0 : Math.max(0, usual.agents - spent),
      checks: usual.checks * { plan: 1, build: 1, check: 0.75, review: 0.5, merge: 0.25 }[step],
    };
  });
  const total = (part: 'agents' | 'checks') => left.reduce((sum, it) => sum + it[part], queued * usual[part]);
  const longest = Math.max(
    ...left.map(({ agents, checks }) => agents + checks),
    queued > 0 ? usual.agents + usual.checks : 0,
  );
  const byAgents =
    total('agents') / (running[0].namedBuilder ? 1 : queueStateOf(context).parallel) + (queued > 0 ? usual.checks : 0);
  return now + Math.max(longest, byAgents, total('checks') / checksAtOnce(context, running[0].policy));
}

export function progressOf(context: WorkContext, run: Run): RunProgress {
  const { loops } = context.registry;
  const now = context.clock.now();
  const { cancelled, ...counts } = loops.countsOfRun(run.since);
  const running = loops
    .inState('running')
    .filter((loop) => loop.run === run.since)
    .map(loopViewer(context));
  const end = running.length > 0 ? estimatedEnd(context, run, counts.queued) : undefined;
  return {
    total: Object.values(counts).reduce((sum, count) => sum + count),
    passed: counts.passed,
    needsPerson: counts['needs-person'],
    tokens: run.tokens,
    cost: run.cost,
    running: running.map(({ id, title, step, round, cause, placeInLine, attempts }) => ({
      ...{ id, title, step, round, cause, placeInLine },
      since: attempts.at(-1)?.startedAt ?? isoTime(now),
    })),
    estimate:
      end === undefined || queueStateOf(context).isPaused
        ? null
        : isoTime(Math.min(end, Math.max(run.until ?? end, now))),
  };
}

function errorOf(loop: LoopView, late: Deadline | undefined): MamError | undefined {
  const { id, state, reason, next } = loop;
  if (state === 'passed') return undefined;
  if (state === 'cancelled')
    return new MamError(
      'cancelled',
      `The loop ${id} was cancelled: ${reason}.`,
      'Run the backlog again to queue its task anew.',
    );
  if (state === 'needs-person') return needsPersonError(loop);
  if (late)
    return late.error(
      `The loop ${id} is still ${state}.`,
      'Nothing was cancelled, and the run goes on. See `mam report`.',
    );
  return new MamError('blocked', `The loop ${id} waits: ${reason}.`, next ? `Run \`${next}\`.` : 'See `mam report`.');
}

/** Waits until nothing of the run can go on without a person. Each loop that has not passed then has an `error`. */
export async function waitForRun(
  context: WorkContext,
  ids: string[],
  options: RunWaitOptions & { isOnlyFor?: string },
): Promise<LoopView[]> {
  const { loops } = context.registry;
  const { timeout = Number.POSITIVE_INFINITY, onStep, onRunProgress, follow } = options;
  const [keepMonitor, deadline, awaited] = [monitorKeeper(context), context.deadline(timeout), new Set(ids)];
  const isOfPlan = ({ kind, planId }: Loop) => !options.isOnlyFor && planId !== null && kind !== 'task';
  const tellSteps = stepTeller(context, context.beganAt, (step) => {
    const loop = onStep && loops.find(step.loop);
    if (loop && (follow || awaited.has(loop.id) || isOfPlan(loop))) onStep({ ...step, title: titleOf(loop) });
  });
  const isOver = async () => {
    await keepMonitor();
    const run = context.registry.runs.latest();
    const only = loops.find(options.isOnlyFor ?? '');
    const hasOnlyEnded = only?.isTidy && only.state !== 'queued' && only.state !== 'running';
    const hasEnded = !run || hasOnlyEnded || context.registry.transaction(() => isAtRest(context, run));
    tellSteps();
    if (run) onRunProgress?.(progressOf(context, run));
    return (
      hasEnded &&
      !(follow && run && followedLabel(context) && !limitOfRun(context, run) && !queueStateOf(context).isPaused)
    );
  };
  const isJudging = () =>
    context.registry.plans.all().some(({ isDue, acceptance, id }) => isDue || acceptance || loops.hasOpenTasks(id));
  const hasWork = follow || ids.some((id) => loops.stateOf(id) !== 'passed') || (!options.isOnlyFor && isJudging());
  const hasEnded = !hasWork || (await deadline.poll(isOver, lookMs));
  // An acceptance that has its verdict shows in the report, as the state of its plan.
  const isTaken = (loop: Loop) =>
    loop.state !== 'cancelled' && (follow || isOfPlan(loop)) && !(isInquiry(loop) && loop.state === 'passed');
  const taken = hasWork
    ? loops
        .ofRun(context.registry.runs.latest()?.since ?? 0)
        .filter(isTaken)
        .map(({ id }) => id)
    : [];
  const views = distinct([...ids, ...taken])
    .flatMap((id) => loops.find(id) ?? [])
    .map(loopViewer(context));
  return views.map((loop) => ({ ...loop, error: errorOf(loop, hasEnded ? undefined : deadline)?.toJSON() ?? null }));
}
