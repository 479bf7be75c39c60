import { GitError } from '../../../git/git.js';
import { allOf } from '../../../platform/all-of.js';
import { MamError } from '../../../platform/errors.js';
import { cut } from '../../../platform/quoting.js';
import { writeBrief } from '../../../sessions/carry/brief.js';
import { outageOf } from '../../../sessions/ledger/failures.js';
import { requireAdmitting } from '../../../sessions/ledger/outbox.js';
import { processesOf } from '../../../sessions/observe/commands.js';
import { SetupError } from '../../../sessions/worktrees/prepare.js';
import type { Part, StepAttempt } from '../../../store/attempts.js';
import { isResult } from '../../../store/attempts.js';
import type { Loop } from '../../../store/loop-row.js';
import { latestRevision, workerNamed } from '../../../store/loop-row.js';
import type { Session } from '../../../store/session-row.js';
import type { JobCause } from '../../../store/states.js';
import type { WorkContext } from '../../context.js';
import { countTokens } from '../../jobs/attempts.js';
import { offerJob } from '../../jobs/offers.js';
import { endJob } from '../../jobs/outcomes.js';
import { limitOn } from '../budget.js';
import type { LoopRecord } from '../engine/evidence.js';
import { briefOf } from '../engine/evidence.js';
import { admit, logLoopStep, requeue } from '../engine/queue.js';
import { queueStateOf } from '../engine/queue-state.js';
import { addEvidence, callPerson, readRecord, save, wait, whileCurrent } from '../engine/record.js';
import { isTransient, nextAfter } from '../engine/retries.js';
import { takeSlots, waitsForSlot } from '../engine/slots.js';
import { healthOf } from './health.js';
import { interruptMembers, namedPlayer } from './named.js';
import type { Player, SeatState } from './player.js';
import { afterInterruption, promptFor, reminder } from './prompts/job.js';
import { collectResult } from './results.js';
import type { AgentSeat } from './seats.js';
import { isAt, resultAt } from './seats.js';
import { budgetIsSpent, stopWorkers, workerPlayer } from './workers.js';

// The one way in which a loop gets an agent's turn: it offers the job, watches the agent, and retries.

interface Turn {
  context: WorkContext;
  loop: Loop;
  seat: AgentSeat;
  player: Player;
}

const working: SeatState = { is: 'working' };

const reasonLength = 1000;

function describeEnd({ outcome, session, report }: StepAttempt, name: string): string {
  const [who, words] = [session ?? name, cut((report ?? '').trim(), reasonLength)];
  if (outcome === 'question') return `${who} asks: ${words}`;
  if (outcome === 'failed' || outcome === 'declined') return `${who} could not do its job: ${words}`;
  if (outcome === 'launch-failed' || outcome === 'unavailable') return `${who} could not be started: ${words}`;
  if (outcome === 'model') return `the model of ${who} has failed: ${words}`;
  return words.startsWith(who) ? words : `${who}: ${words}`;
}

const attemptsOf = ({ context, loop, seat }: Turn) =>
  context.registry.attempts.ofLoop(loop.id).filter((it) => isAt(it, seat));

/** Those since a person last let the loop go on, but for one that a revision has called off. */
const recentOf = (turn: Turn) =>
  attemptsOf(turn).filter(({ revision, outcome }) =>
    outcome === 'cancelled'
      ? revision === turn.loop.revisions.length
      : revision >= latestRevision(turn.loop, 'continue'),
  );

const partOf = ({ loop, seat: { round, seat, name, question } }: Turn): Part => ({
  ...{ loop: loop.id, round, seat, asked: name, revision: loop.revisions.length },
  ...{ tree: question?.tree ?? null, inputs: question?.inputs ?? null },
});

async function offer(turn: Turn, session: Session, before: StepAttempt | undefined, leadMs: number): Promise<void> {
  const { context, loop, seat } = turn;
  const { jobs, sessions, attempts } = context.registry;
  const { text, told: parts } = await promptFor(context, readRecord(context, loop), seat, session);
  const writer = before && before.session !== session.name ? sessions.find(before.session ?? '') : undefined;
  // The job is whole without a brief, and the record of an agent that has failed may not be readable.
  const told = writer && (await writeBrief(context, writer, undefined).catch(() => undefined));
  const processesBefore = (await processesOf(context, session)).map(({ pid, start }) => ({ pid, start }));
  whileCurrent(context, loop, () => {
    const earlier = jobs.find(before?.job ?? '');
    // Someone has reported or offered it while its session was being started.
    if (earlier?.isOpen || earlier?.state === 'done') return;
    const paths = seat.step === 'build' || session.worker ? null : [];
    const job = earlier
      ? jobs.update(earlier.id, { text })
      : jobs.add({ text, key: null, issuer: null, paths, loop: loop.id, step: seat.step });
    const brief = told ?? earlier?.brief ?? (earlier ? { of: session.name, text: afterInterruption } : null);
    offerJob(context, job, requireAdmitting(context, session.name), brief, partOf(turn));
    attempts.note(attempts.latestAtJob(job.id) as StepAttempt, { processesBefore, told: parts, leadMs });
    logLoopStep(context, loop, `${session.name} ${seat.step}s${earlier ? ' again' : ''}`);
  });
}

async function beginAttempt(turn: Turn): Promise<SeatState> {
  const { context, loop, seat, player } = turn;
  const { sessions, attempts } = context.registry;
  const recent = recentOf(turn);
  const last = recent.at(-1);
  const next = nextAfter(recent, player.canStartFresh);
  if (last && next?.is === 'person')
    return { is: 'needs-person', cause: next.cause, reason: describeEnd(last, seat.name) };
  const limit = limitOn(context, loop);
  if (limit) return { is: 'waiting', cause: 'budget', reason: limit.reason };
  if (last && next?.is === 'attempt' && context.clock.now() < next.at)
    return { is: 'waiting', cause: next.cause, reason: `${describeEnd(last, seat.name)}; it is retried` };

  const before = attemptsOf(turn).findLast(({ session }) => session);
  const { name = '', status, ended, intent } = sessions.find(before?.session ?? seat.name) ?? {};
  const stopped = status === 'stopped' && !ended && intent !== 'handover' && player.whileStopped(name, last);
  if (stopped) return stopped;
  const began = context.clock.elapsed();
  const session = await player.start(recent, next?.is === 'attempt' && next.isFresh).catch((error) => {
    const { code, message } = MamError.from(error);
    if (
      error instanceof GitError ||
      error instanceof SetupError ||
      context.signal?.aborted ||
      ['cancelled', 'reset-in-progress'].includes(code)
    )
      throw error;
    // A shell gives these statuses for a program that is half installed.
    const isAway = code !== 'timeout' && (isTransient(error) || /status 12[67]\b|Cannot find module/.test(message));
    attempts.add({
      ...partOf(turn),
      outcome: isAway ? 'unavailable' : 'launch-failed',
      report: message,
      endedAt: context.clock.now(),
    });
  });
  const prepareMs = attempts.ofLoop(loop.id).length === 0 ? (loop.work.prepareMs ?? 0) : 0;
  if (session) await offer(turn, session, before, prepareMs + Math.round(context.clock.elapsed() - began));
  return working;
}

async function watchAttempt(turn: Turn, attempt: StepAttempt): Promise<SeatState> {
  const { context, loop, seat, player } = turn;
  const { jobs, sessions, envelopes, attempts } = context.registry;
  const job = jobs.get(attempt.job as string);
  const name = job.target as string;
  /** Acts only on the job as it was seen. */
  const change = (act: () => unknown) =>
    whileCurrent(
      context,
      loop,
      () => jobs.find(job.id)?.isOpen && attempts.latestAtJob(job.id)?.seq === attempt.seq && Boolean(act()),
    );
  const giveUp = ({ cause, reason }: { cause: JobCause; reason: string }) =>
    change(() => endJob(context, jobs.get(job.id), cause, reason));

  // A job that has waited for its agent would otherwise spend a turn on what is no longer asked.
  const isUntyped = () => envelopes.pendingFor(name, 'job', job.id).length > 0;
  if (attempt.revision < briefOf(loop) && isUntyped()) {
    const { text, told } = await promptFor(context, readRecord(context, loop), seat, sessions.get(name));
    change(() => {
      if (!isUntyped()) return;
      jobs.update(job.id, { text });
      attempts.update(attempt, { revision: loop.revisions.length });
      attempts.note(attempt, { told });
    });
  }

  const health = await healthOf(context, loop, player, job, attempt);
  countTokens(context, attempt);
  if (health.is === 'waiting') {
    const exit =
      health.cause === 'budget'
        ? budgetIsSpent
        : outageOf(sessions.get(name)) && player.leaveOutage(sessions.get(name), health.cause, recentOf(turn));
    if (!exit) return health;
    giveUp(exit);
  } else if (health.is === 'failing') {
    if (giveUp(health) && health.cause !== 'model') await player.abandon(name);
  } else if (health.is === 'silent' && attempt.watch.wasReminded) {
    const lastWords = job.lastWords ? `. Its last words: ${job.lastWords}` : '';
    giveUp({ cause: 'silent', reason: `${name} has not reported on ${job.id}, even after a reminder${lastWords}` });
  } else if (health.is === 'silent')
    change(() => {
      attempts.note(attempt, { wasReminded: true });
      jobs.update(job.id, { lastWords: null });
      envelopes.add(sessions.get(name), { kind: 'notice', job: job.id, text: reminder(job.id, seat.step) });
      logLoopStep(context, loop, `${name} is reminded to report`);
    });
  return working;
}

async function tendSeat(context: WorkContext, loop: Loop, seat: AgentSeat): Promise<SeatState> {
  const { sessions } = context.registry;
  const player = (workerNamed(loop.policy, seat.name) ? workerPlayer : namedPlayer)(context, loop, seat);
  const turn = { context, loop, seat, player };
  const heard = attemptsOf(turn).findLast(({ session }) => session);
  const seenAt = sessions.find(heard?.session ?? '')?.activitySince;
  if (heard && !isResult(heard.outcome)) await collectResult(context, heard);
  const attempts = attemptsOf(turn);
  const [result, last] = [resultAt(attempts, seat), attempts.at(-1)];
  if (result && seat.question)
    addEvidence(context, loop, seat.question, result.outcome === 'pass', { attempt: result.seq });
  if (result) return { is: 'done' };
  // A turn that has ended meanwhile may hold the result.
  if (sessions.find(heard?.session ?? '')?.activitySince !== seenAt) return working;
  return last?.outcome === null ? watchAttempt(turn, last) : beginAttempt(turn);
}

/** Takes back the jobs that the loop no longer needs, and stops the workers that have none. */
export async function withdrawTurns(
  context: WorkContext,
  { loop, attempts }: LoopRecord,
  wanted: AgentSeat[],
): Promise<void> {
  const { jobs } = context.registry;
  const isWanted = (attempt: StepAttempt) => wanted.some((seat) => isAt(attempt, seat));
  const outdated = attempts.filter((it) => it.job && !it.outcome && !isWanted(it));
  for (const { job } of outdated)
    whileCurrent(context, loop, () => {
      const open = jobs.find(job as string);
      if (open?.isOpen) endJob(context, open, 'cancelled', 'its loop no longer needs it');
    });
  await interruptMembers(context, loop, outdated);
  await stopWorkers(context, loop, ({ name }) => {
    const last = attempts.findLast(({ session }) => session === name);
    // One that only waits for the model, or has just been restarted, gets its job again.
    return last
      ? isWanted(last) && [null, 'model', 'stopped'].includes(last.outcome)
      : wanted.some(({ seat }) => name.startsWith(`${loop.id}-${seat}`));
  });
}

/** Moves each seat on, and gives the loop once one has its result. */
export async function takeTurns(
  context: WorkContext,
  { loop }: LoopRecord,
  seats: AgentSeat[],
): Promise<Loop | undefined> {
  const needsSlots = !loop.namedBuilder && loop.slots !== Math.min(seats.length, queueStateOf(context).parallel);
  const getsSlots = () => {
    const isGranted = takeSlots(context, loop, seats.length);
    admit(context);
    return isGranted;
  };
  if (needsSlots && !whileCurrent(context, loop, getsSlots)) return wait(context, loop, 'queue', waitsForSlot(context));
  if (needsSlots && loop.cause === 'queue') return save(context, loop, {});
  const states = await allOf(seats.map((seat) => tendSeat(context, loop, seat)));
  const [stuck, waiting] = (['needs-person', 'waiting'] as const).map(
    (is) => states.flatMap((state) => (state.is === is && 'cause' in state ? state : []))[0],
  );
  if (states.some(({ is }) => is === 'done')) return loop.cause ? save(context, loop, {}) : loop;
  // The other reviewers may finish first, so that their work is not lost.
  if (stuck && !states.some(({ is }) => is === 'working')) return callPerson(context, loop, stuck.cause, stuck.reason);
  if (waiting?.cause === 'budget' && !context.registry.jobs.ofLoop(loop.id).some(({ isOpen }) => isOpen)) {
    await stopWorkers(context, loop);
    whileCurrent(context, loop, () => requeue(context, loop, `it waits, because ${waiting.reason}`));
  } else if (waiting) wait(context, loop, waiting.cause, waiting.reason);
  else if (loop.cause) save(context, loop, {});
  return undefined;
}
