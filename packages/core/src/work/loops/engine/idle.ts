import type { Span, StepAttempt } from '../../../store/attempts.js';
import type { WorkContext } from '../../context.js';
import { queueStateOf } from './queue-state.js';

// An attempt stays open through a pause, a sleep and a power cut. That time is no work, for a timeline or an estimate.

const beatFact = 'workedAt';
const beatMs = 10_000;
/** A supervisor that has missed several beats is not at work. */
const silenceMs = 3 * beatMs;

const lastBeatOf = ({ registry }: WorkContext) => Number(registry.fact(beatFact) ?? Number.POSITIVE_INFINITY);

const beat = ({ registry, clock }: WorkContext) => registry.setFact(beatFact, `${clock.now()}`);
const isAtRest = (context: WorkContext) =>
  queueStateOf(context).isPaused || context.clock.now() - lastBeatOf(context) > silenceMs;

/** For the moment before the queue is paused. */
export function noteEndOfWork(context: WorkContext): void {
  if (!isAtRest(context)) beat(context);
}

/** The spans within an attempt, in order and without overlap. */
function within({ startedAt, endedAt }: StepAttempt, spans: Span[]): Span[] {
  let reached = startedAt;
  return spans
    .toSorted(([a], [b]) => a - b)
    .flatMap(([from, to]): Span[] => {
      const span: Span = [Math.max(from, reached), Math.min(to, endedAt ?? to)];
      reached = Math.max(reached, span[1]);
      return span[0] < span[1] ? [span] : [];
    });
}

export function noteIdle({ registry }: WorkContext, attempt: StepAttempt, span: Span): void {
  if (within(attempt, [span]).length > 0)
    registry.attempts.note(attempt, { idle: within(attempt, [...(attempt.watch.idle ?? []), span]) });
}

/** Gives a function for each tick of one supervisor. When work goes on, it notes the time since the last beat as idle. */
export function idleKeeper(context: WorkContext): () => void {
  let beatenAt = Number.NEGATIVE_INFINITY;
  return () => {
    const { registry } = context;
    const now = context.clock.now();
    if (queueStateOf(context).isPaused) beatenAt = Number.NEGATIVE_INFINITY;
    else if (now - beatenAt >= beatMs && registry.loops.counts().running > 0)
      registry.transaction(() => {
        if (now - beatenAt > silenceMs)
          for (const { id } of registry.loops.inState('running'))
            for (const attempt of registry.attempts.ofLoop(id)) noteIdle(context, attempt, [lastBeatOf(context), now]);
        beat(context);
        beatenAt = now;
      });
  };
}

export type IdleReader = (attempt: StepAttempt) => Span[];

/** Gives a function that finds an attempt's idle times, also one that still lasts. */
export function idleReader(context: WorkContext): IdleReader {
  const now = context.clock.now();
  const standstill: Span[] = isAtRest(context) ? [[lastBeatOf(context), now]] : [];
  return (attempt) => {
    const { idle = [], pausedAt = now } = attempt.watch;
    return within(attempt, [...idle, ...standstill, [pausedAt, now]]);
  };
}
