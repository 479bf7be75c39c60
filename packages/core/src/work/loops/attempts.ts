import { currentDigest } from '../../sessions/observe/digest.js';
import type { Job } from '../../store/jobs.js';
import type { Session } from '../../store/session-row.js';
import type { AttemptOutcome, StepAttempt, Tokens, Watch } from '../../store/step-attempts.js';
import { inAndOut } from '../../store/step-attempts.js';
import type { WorkContext } from '../context.js';
import { chargeRun } from './budget.js';
import { logLoopStep, requeue } from './queue.js';

// A loop's record of each offer of one of its jobs. Every caller holds a transaction.

function tokensOf(session: Session): Watch['tokensBefore'] {
  const { usage, conversation } = currentDigest(session) ?? {};
  return conversation
    ? { conversation, inputTokens: usage?.inputTokens ?? null, outputTokens: usage?.outputTokens ?? null }
    : undefined;
}

/** Gives a session's latest attempt the tokens that its conversation has used since that began. */
export function countTokens(context: WorkContext, attempt: StepAttempt): void {
  const { registry } = context;
  const session = registry.sessions.find(attempt.session ?? '');
  const now = session && tokensOf(session);
  if (!now || attempt.watch.countsFrom === undefined) return;
  const before = attempt.watch.tokensBefore?.conversation === now.conversation ? attempt.watch.tokensBefore : undefined;
  const used = (field: keyof Tokens) => (now[field] === null ? null : Math.max(0, now[field] - (before?.[field] ?? 0)));
  const tokens = { inputTokens: used('inputTokens'), outputTokens: used('outputTokens') };
  if (tokens.inputTokens === attempt.inputTokens && tokens.outputTokens === attempt.outputTokens) return;
  registry.transaction(() => {
    // Another process may have counted them since the attempt was read.
    const counted = registry.stepAttempts.find(attempt.seq);
    if (!counted) return;
    registry.stepAttempts.update(attempt, tokens);
    chargeRun(context, attempt.loop, Math.max(0, inAndOut(tokens) - inAndOut(counted)));
  });
}

export function beginAttemptAt(
  { registry }: WorkContext,
  { id, loop, round, seat, step }: Job,
  session: Session,
): void {
  if (loop === null || round === null || seat === null) return;
  const tree = step === 'review' ? (registry.loops.get(loop).rounds[round - 1]?.tree ?? null) : null;
  registry.stepAttempts.add({
    loop,
    round,
    seat,
    tree,
    job: id,
    session: session.name,
    agent: session.agent || null,
    worker: session.worker?.name ?? null,
  });
}

/** A session may have had other work until now, so the attempt's time and tokens count from here. */
export function noteDelivery(context: WorkContext, job: Job): void {
  const { stepAttempts, sessions } = context.registry;
  const attempt = job.loop === null ? undefined : stepAttempts.latestAtJob(job.id);
  if (attempt)
    stepAttempts.note(attempt, {
      countsFrom: context.clock.now(),
      tokensBefore: tokensOf(sessions.get(job.target as string)),
    });
}

function outcomeOf({ state, cause, step, verdict }: Job): AttemptOutcome {
  // A review that is done without a verdict counts as failing.
  if (state === 'done') return step === 'review' ? (verdict ?? 'fail') : 'done';
  return cause ?? (state as AttemptOutcome);
}

/** Copies what became of a job. A result also lets a loop go on that had given up waiting for it. */
export function endAttemptAt(context: WorkContext, job: Job): void {
  const { stepAttempts, loops } = context.registry;
  const attempt = job.loop === null ? undefined : stepAttempts.latestAtJob(job.id);
  if (!attempt) return;
  countTokens(context, attempt);
  stepAttempts.end(attempt, outcomeOf(job), job.result);
  const loop = loops.get(attempt.loop);
  if (job.state === 'done' && job.step === 'review') logLoopStep(context, loop, `${job.target}: ${outcomeOf(job)}`);
  if (job.state === 'done' && loop.state === 'needs-person')
    requeue(context, loop, `${job.target} has reported after all`);
}
