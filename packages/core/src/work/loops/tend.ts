import { GitError } from '../../git/git.js';
import { MamError, messageOf } from '../../platform/errors.js';
import { cut } from '../../platform/quoting.js';
import { writeBrief } from '../../sessions/carry/brief.js';
import { endTurn } from '../../sessions/delivery/interrupt.js';
import { requireAdmitting } from '../../sessions/ledger/outbox.js';
import { processesOf } from '../../sessions/observe/commands.js';
import type { Loop, LoopCause } from '../../store/loop-row.js';
import { workerNamed } from '../../store/loop-row.js';
import type { Session } from '../../store/session-row.js';
import type { JobCause } from '../../store/states.js';
import type { StepAttempt } from '../../store/step-attempts.js';
import { isResult } from '../../store/step-attempts.js';
import type { WorkContext } from '../context.js';
import { atLimit, offerJob } from '../jobs/offers.js';
import { endJob } from '../jobs/outcomes.js';
import { countTokens } from './attempts.js';
import { limitOn } from './budget.js';
import { healthOf } from './health.js';
import { afterInterruption, promptFor, reminder } from './prompts.js';
import { logLoopStep, requeue } from './queue.js';
import { callPerson, save, wait, whileRunning } from './record.js';
import { collectResult } from './results.js';
import { nextAfter } from './retries.js';
import type { AgentSeat } from './seats.js';
import { attemptsAt, resultAt, seatsOf } from './seats.js';
import { revive, startWorker, stopWorkers } from './workers.js';

// Gets each seat of a step its result: offers its job, watches the agent, and tries again.

type SeatState = { is: 'done' | 'working' } | { is: 'waiting' | 'needs-person'; cause: LoopCause; reason: string };

const working: SeatState = { is: 'working' };
const reasonLength = 1000;
/** A restart stops a session for a moment. */
const restartMs = 5000;

function describeEnd({ outcome, session, report }: StepAttempt, name: string): string {
  const [who, words] = [session ?? name, cut((report ?? '').trim(), reasonLength)];
  if (outcome === 'question') return `${who} asks: ${words}`;
  if (outcome === 'failed' || outcome === 'declined') return `${who} could not do its job: ${words}`;
  if (outcome === 'launch-failed') return `${who} could not be started: ${words}`;
  if (outcome === 'model') return `the model of ${who} has failed: ${words}`;
  return words.startsWith(who) ? words : `${who}: ${words}`;
}

/** The worker that a seat has not yet found at a limit, among its own and that one's fallbacks. */
function workerWithoutLimit(
  { setup }: Loop,
  { name }: AgentSeat,
  attempts: readonly StepAttempt[],
  also?: string | null,
): string | undefined {
  const names = new Set([name]);
  for (const each of names) for (const next of workerNamed(setup, each)?.settings.fallback ?? []) names.add(next);
  const limited = [also, ...attempts.flatMap(({ outcome, worker }) => (outcome === 'limit' ? worker : []))];
  return [...names].find((each) => !limited.includes(each));
}

async function offer(
  context: WorkContext,
  loop: Loop,
  seat: AgentSeat,
  session: Session,
  before: StepAttempt | undefined,
): Promise<void> {
  const { jobs, sessions, stepAttempts } = context.registry;
  const text = await promptFor(context, loop, seat, session);
  const writer = before && before.session !== session.name ? sessions.find(before.session ?? '') : undefined;
  // The job is whole without a brief, and the record of an agent that has failed may not be readable.
  const told = writer && (await writeBrief(context, writer, undefined).catch(() => undefined));
  const processesBefore = (await processesOf(context, session)).map(({ pid, start }) => ({ pid, start }));
  whileRunning(context, loop, () => {
    const earlier = jobs.find(before?.job ?? '');
    // Someone has reported or offered it while its session was being started.
    if (earlier?.isOpen || earlier?.state === 'done') return;
    if (earlier) jobs.keepAttempt(earlier);
    const paths = seat.step === 'build' || session.worker ? null : [];
    const { round, step } = seat;
    const job = earlier
      ? jobs.update(earlier.id, { text })
      : jobs.add({ text, key: null, issuer: null, paths, loop: loop.id, step, round, seat: seat.seat });
    const brief = told ?? earlier?.brief ?? (earlier ? { of: session.name, text: afterInterruption } : null);
    offerJob(context, job, requireAdmitting(context, session.name), brief);
    stepAttempts.note(stepAttempts.latestAtJob(job.id) as StepAttempt, { processesBefore });
    logLoopStep(context, loop, `${session.name} ${step}s${earlier ? ' again' : ''}`);
  });
}

/** Starts a seat's session if need be. A failure to do so is an attempt too. */
async function sessionFor(
  context: WorkContext,
  loop: Loop,
  seat: AgentSeat,
  attempts: StepAttempt[],
  isFresh: boolean,
): Promise<Session | undefined> {
  const { sessions, stepAttempts } = context.registry;
  const isWorker = Boolean(workerNamed(loop.setup, seat.name));
  // A worker keeps its conversation from round to round.
  const latest = stepAttempts
    .ofLoop(loop.id)
    .findLast((it) => it.seat === seat.seat && it.session && (isWorker || it.round === seat.round));
  try {
    if (!isWorker) {
      const name = latest?.session ?? seat.name;
      if (sessions.get(name).status === 'stopped' && sessions.get(name).intent !== 'handover')
        await revive(context, name);
      return sessions.get(name);
    }
    const moves = attempts.at(-1)?.outcome === 'limit' && workerWithoutLimit(loop, seat, attempts);
    const earlier = isFresh || moves ? undefined : sessions.find(latest?.session ?? '');
    return await startWorker(
      context,
      loop,
      seat,
      moves || latest?.worker || seat.name,
      earlier?.worker ? earlier : undefined,
    );
  } catch (error) {
    const { code, message } = MamError.from(error);
    if (error instanceof GitError || context.signal?.aborted || ['cancelled', 'reset-in-progress'].includes(code))
      throw error;
    const failed = { loop: loop.id, round: seat.round, seat: seat.seat };
    stepAttempts.end(stepAttempts.add(failed), 'launch-failed', message);
    return undefined;
  }
}

async function beginAttempt(context: WorkContext, loop: Loop, seat: AgentSeat, all: StepAttempt[]): Promise<SeatState> {
  const { sessions } = context.registry;
  const now = context.clock.now();
  const attempts = all.filter(({ seq }) => seq > (loop.known.staleAttempts ?? 0));
  const last = attempts.at(-1);
  const isWorker = Boolean(workerNamed(loop.setup, seat.name));
  const next = nextAfter(attempts, isWorker);
  if (last && next?.is === 'person')
    return { is: 'needs-person', cause: next.cause, reason: describeEnd(last, seat.name) };
  const limit = limitOn(context, loop);
  if (limit) return { is: 'waiting', cause: 'budget', reason: limit.reason };
  if (last && next?.is === 'attempt' && now < next.at)
    return { is: 'waiting', cause: next.cause, reason: `${describeEnd(last, seat.name)}; it is tried again` };

  const before = all.findLast(({ session }) => session);
  const { name, status, ended, intent } = sessions.find(before?.session ?? seat.name) ?? {};
  const isStopped = status === 'stopped' && !ended && intent !== 'handover';
  if (isStopped && !isWorker)
    return {
      is: 'waiting',
      cause: 'stopped',
      reason: `${name} is stopped. Run \`mam up\` or \`mam resume ${name}\`, and the loop goes on`,
    };
  if (isStopped && last?.outcome === 'stopped')
    return now - (last.endedAt ?? 0) < restartMs
      ? working
      : { is: 'needs-person', cause: 'stopped', reason: `${name} was stopped` };

  const session = await sessionFor(context, loop, seat, attempts, next?.is === 'attempt' && next.isFresh);
  if (session) await offer(context, loop, seat, session, before);
  return working;
}

async function watchAttempt(
  context: WorkContext,
  loop: Loop,
  seat: AgentSeat,
  attempts: StepAttempt[],
): Promise<SeatState> {
  const { jobs, sessions, envelopes, stepAttempts } = context.registry;
  const attempt = attempts.at(-1) as StepAttempt;
  const job = jobs.get(attempt.job as string);
  const { name, worker } = sessions.get(job.target as string);
  /** Acts only on the job as it was seen. */
  const change = (act: () => unknown) =>
    whileRunning(
      context,
      loop,
      () => jobs.find(job.id)?.isOpen && stepAttempts.latestAtJob(job.id)?.seq === attempt.seq && Boolean(act()),
    );
  const giveUp = (cause: JobCause, reason: string) =>
    change(() => endJob(context, jobs.get(job.id), 'interrupted', reason, cause));

  const health = await healthOf(context, loop, job, attempt);
  countTokens(context, attempt);
  const isOut = health.is !== 'working' && health.is !== 'silent' && ['limit', 'billing'].includes(health.cause);
  const recent = attempts.filter(({ seq }) => seq > (loop.known.staleAttempts ?? 0));
  if (isOut && worker && workerWithoutLimit(loop, seat, recent, worker.name)) giveUp('limit', atLimit(name));
  // It would carry on by itself once its usage limit ends, which may be in the middle of the user's day.
  else if (isOut && worker && limitOn(context, loop)) giveUp('paused', 'its budget is spent');
  else if (health.is === 'waiting') return health;
  else if (health.is === 'failing') {
    // A named session stays, so its turn must end before it can have the job again.
    if (giveUp(health.cause, health.reason) && !worker && health.cause !== 'model')
      await endTurn(context, name).catch((error) => context.warn(messageOf(error)));
  } else if (health.is === 'silent' && attempt.watch.wasReminded)
    giveUp(
      'silent',
      `${name} has not reported on ${job.id}, even after a reminder${job.lastWords ? `. Its last words: ${job.lastWords}` : ''}`,
    );
  else if (health.is === 'silent')
    change(() => {
      stepAttempts.note(attempt, { wasReminded: true });
      jobs.update(job.id, { lastWords: null });
      envelopes.add(sessions.get(name), { kind: 'notice', job: job.id, text: reminder(job.id, seat.step) });
      logLoopStep(context, loop, `${name} is reminded to report`);
    });
  return working;
}

async function tendSeat(context: WorkContext, loop: Loop, seat: AgentSeat): Promise<SeatState> {
  const { stepAttempts, sessions } = context.registry;
  const read = () => attemptsAt(stepAttempts.ofLoop(loop.id), seat);
  const heard = read().findLast(({ session }) => session);
  const seenAt = sessions.find(heard?.session ?? '')?.activitySince;
  if (heard && !isResult(heard.outcome)) await collectResult(context, heard);
  const attempts = read();
  if (resultAt(attempts, seat)) return { is: 'done' };
  // A turn that has ended meanwhile may hold the result.
  if (sessions.find(heard?.session ?? '')?.activitySince !== seenAt) return working;
  return attempts.at(-1)?.outcome === null
    ? watchAttempt(context, loop, seat, attempts)
    : beginAttempt(context, loop, seat, attempts);
}

/** Moves the seats of the loop's step on, and says whether each has its result. A worker runs only while it has a job. */
export async function tendSeats(context: WorkContext, loop: Loop): Promise<boolean> {
  const { jobs, stepAttempts } = context.registry;
  const settled = await Promise.allSettled(seatsOf(loop).map((seat) => tendSeat(context, loop, seat)));
  const states = settled.map((it) => {
    if (it.status === 'rejected') throw it.reason;
    return it.value;
  });
  const attempts = stepAttempts.ofLoop(loop.id);
  // One that only waits for the model, or has just been restarted, gets its job again.
  const resting = seatsOf(loop)
    .flatMap((seat) => attemptsAt(attempts, seat).slice(-1))
    .filter(({ outcome }) => outcome === 'model' || outcome === 'stopped');
  const goesOn = ({ name }: Session) =>
    jobs.openFor(name).length > 0 || resting.some(({ session }) => session === name);
  await stopWorkers(context, loop, goesOn);

  const [stuck, waiting] = (['needs-person', 'waiting'] as const).map(
    (is) => states.flatMap((state) => (state.is === is && 'cause' in state ? state : []))[0],
  );
  // The other reviewers may finish first, so that their work is not lost.
  const isAnyWorking = states.some(({ is }) => is === 'working');
  if (stuck && !isAnyWorking) callPerson(context, loop, stuck.cause, stuck.reason);
  else if (waiting?.cause === 'budget' && !jobs.ofLoop(loop.id).some(({ isOpen }) => isOpen)) {
    await stopWorkers(context, loop);
    whileRunning(context, loop, () => requeue(context, loop, `it waits, because ${waiting.reason}`));
  } else if (waiting) wait(context, loop, waiting.cause, waiting.reason);
  else if (loop.cause) save(context, loop, {});
  return states.every(({ is }) => is === 'done');
}
