import { currentDigest, totalsOf } from '../../sessions/observe/digest.js';
import type { AttemptOutcome, Part, StepAttempt } from '../../store/attempts.js';
import { isOfLoop, isResult } from '../../store/attempts.js';
import type { Job } from '../../store/jobs.js';
import type { Session } from '../../store/session-row.js';
import { inAndOut, tokensSince } from '../../store/tokens.js';
import type { WorkContext } from '../context.js';
import { isOperatorsStop } from '../loops/engine/halting.js';
import { noteIdle } from '../loops/engine/idle.js';
import { logLoopStep, requeue } from '../loops/engine/queue.js';

// The record of each offer of a job. Every caller holds a transaction.

/** Gives a session's latest attempt the tokens that its conversation has used since that began. */
export function countTokens(context: WorkContext, attempt: StepAttempt): void {
  const { registry } = context;
  const session = registry.sessions.find(attempt.session ?? '');
  const now = session && totalsOf(session);
  if (!now || attempt.watch.countsFrom === undefined) return;
  const tokens = tokensSince(now, attempt.watch.tokensBefore);
  if (tokens.inputTokens === attempt.inputTokens && tokens.outputTokens === attempt.outputTokens) return;
  registry.transaction(() => {
    // Another process may have counted them since the attempt was read.
    const counted = registry.attempts.find(attempt.seq);
    if (!counted) return;
    registry.attempts.update(attempt, { ...tokens, model: currentDigest(session)?.usage?.model ?? null });
    const cost = Math.max(0, (tokens.cost ?? 0) - (counted.cost ?? 0));
    registry.runs.charge(attempt.loop, Math.max(0, inAndOut(tokens) - inAndOut(counted)), cost);
  });
}

/** A loop's job stays at the part of its last attempt, unless it is given another. */
export function beginAttemptAt(
  { registry }: WorkContext,
  { id }: Job,
  session: Session | undefined,
  part?: Part,
): void {
  const { loop, round, seat, asked, revision, tree, inputs } = part ?? registry.attempts.latestAtJob(id) ?? {};
  registry.attempts.add({
    ...(loop && { loop, round, seat, asked, revision, tree, inputs }),
    ...{ job: id, session: session?.name, generation: session?.generation },
    ...{ agent: session?.agent || null, worker: session?.worker?.name },
  });
}

/** An attempt's tokens count from just before its job is typed, since the first reply can come before the receipt. */
export function noteTyping(context: WorkContext, job: Job): void {
  const { attempts, sessions } = context.registry;
  const attempt = attempts.latestAtJob(job.id);
  if (!isOfLoop(attempt)) return;
  const session = sessions.get(job.target as string);
  // A worker has no other work, so what it has used since belongs to its last attempt, unless its conversation is a new one.
  const earlier = attempts.ofLoop(attempt.loop).findLast((it) => it.session === session.name && it.watch.countsFrom);
  if (session.worker && earlier && !session.isJustHandedOver) countTokens(context, earlier);
  attempts.note(attempt, { tokensBefore: totalsOf(session) });
}

/** A session may have had other work until now, so the attempt's time counts from here. */
export function noteDelivery(context: WorkContext, job: Job): void {
  const { attempts } = context.registry;
  const attempt = attempts.latestAtJob(job.id);
  if (!isOfLoop(attempt)) return;
  const now = context.clock.now();
  noteIdle(context, attempt, [attempt.watch.pausedAt ?? now, now]);
  attempts.note(attempt, { countsFrom: now, pausedAt: null });
}

/** A result also lets a loop go on that had given up waiting for it. */
export function endAttemptAt(context: WorkContext, job: Job, outcome: AttemptOutcome, report: string): void {
  const { attempts, loops } = context.registry;
  const attempt = attempts.latestAtJob(job.id);
  if (!attempt) return;
  attempts.update(attempt, { outcome, report, generation: job.generation, endedAt: context.clock.now() });
  if (!isOfLoop(attempt)) return;
  countTokens(context, attempt);
  const loop = loops.get(attempt.loop);
  if (isResult(outcome) && job.step === 'review') logLoopStep(context, loop, `${job.target}: ${outcome}`);
  if (isResult(outcome) && loop.state === 'needs-person' && !isOperatorsStop(loop.cause))
    requeue(context, loop, `${job.target} has reported after all`);
}
