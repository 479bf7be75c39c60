import { GitError } from '../../../git/git.js';
import { MamError } from '../../../platform/errors.js';
import { withoutTokens } from '../../../platform/forge-tokens.js';
import { waitForLock, withLock } from '../../../platform/lock.js';
import { BaseGoneError } from '../../../sessions/worktrees/find.js';
import { SetupError } from '../../../sessions/worktrees/prepare.js';
import type { Loop } from '../../../store/loop-row.js';
import { isInquiry, lastRound } from '../../../store/loop-row.js';
import type { WorkContext } from '../../context.js';
import { isForgeFault, needsMending, pauseAfterFault } from '../../forge/pace.js';
import { reviewSeatsOf } from '../agents/seats.js';
import { withdrawTurns } from '../agents/turns.js';
import { tidy } from '../folders/tidy.js';
import { tendForge } from '../issues/news.js';
import { carryOut } from './actions.js';
import type { Decision } from './decide.js';
import { decide } from './decide.js';
import type { LoopRecord } from './evidence.js';
import { endOwnAttempt } from './outcomes.js';
import { admit } from './queue.js';
import { queueStateOf } from './queue-state.js';
import { callPerson, readRecord, wait, whileCurrent } from './record.js';
import { looksTransient, pauseAfterError, pauseAfterRetries } from './retries.js';

const cancelPollMs = 250;

/** Whoever drives the loop next takes these up again. */
const passingCodes = ['cancelled', 'aborted', 'not-running', 'reset-in-progress', 'stale-generation'];

function afterError(context: WorkContext, id: string, error: unknown): void {
  const { loops } = context.registry;
  const { code, message, hint } = MamError.from(error);
  const loop = loops.get(id);
  if (context.signal?.aborted || passingCodes.includes(code) || loop.state !== 'running') return;
  if (isForgeFault(error)) {
    // Nothing is lost by waiting, also for a token that a person must renew.
    const now = context.clock.now();
    const lastedMs = loop.cause === 'forge' ? now - (loop.waitingSince ?? now) : 0;
    wait(
      context,
      loop,
      'forge',
      needsMending(error) ? `${message} ${hint}` : message,
      pauseAfterFault(error, now, lastedMs),
      needsMending(error),
    );
    return;
  }
  const cause =
    error instanceof GitError
      ? 'git'
      : error instanceof BaseGoneError
        ? 'base'
        : error instanceof SetupError
          ? 'setup'
          : 'error';
  // A setup that has worked before has probably lost its registry or its disk.
  const mayPass =
    error instanceof SetupError &&
    (looksTransient(message) || context.registry.evidence.hasSetUp(loop.policy.setup ?? ''));
  const pauseMs = mayPass ? pauseAfterRetries(loop.retries) : pauseAfterError(error, loop.retries);
  if (pauseMs === undefined)
    callPerson(context, loop, cause, cause === 'setup' ? message : `${message} ${hint}`.replace(/\.$/, ''));
  else {
    loops.update(id, { retries: loop.retries + 1 });
    wait(context, loop, cause, `${message.split('\n')[0]}; it is retried`, pauseMs);
  }
}

const steps: Partial<Record<Decision['do'], Loop['step']>> = {
  ...{ 'open-round': 'build', scan: 'check', check: 'check', 'check-base': 'check', prove: 'check' },
  ...{ confirm: 'review', land: 'merge' },
};

const isOwnStep = (step: Loop['step']) => step === 'check' || step === 'merge';

/** Shows which step the loop is at. Each of mam's own gets an attempt, which stays open while the loop waits there. */
function enterStep(context: WorkContext, { loop, attempts }: LoopRecord, decision: Decision): Loop {
  const { id, rounds } = loop;
  const step = decision.do === 'turns' ? decision.step : isInquiry(loop) ? undefined : steps[decision.do];
  const open = attempts.find(({ job, outcome }) => !job && !outcome);
  if (!step || (step === loop.step && open?.seat === (isOwnStep(step) ? step : undefined))) return loop;
  return whileCurrent(context, loop, () => {
    endOwnAttempt(context, loop, rounds.at(-1)?.outcome ? 'fail' : 'pass');
    if (isOwnStep(step)) context.registry.attempts.add({ loop: id, round: rounds.length, seat: step });
    const entered = context.registry.loops.update(id, { step, retries: 0 });
    admit(context);
    return entered;
  });
}

/** Carries out decisions until the loop must wait. A stop or a pause ends a command that is running for it, and so does a revision. */
async function takeSteps(outer: WorkContext, id: string): Promise<void> {
  const { loops } = outer.registry;
  const mayGoOn = () => !outer.signal?.aborted && loops.stateOf(id) === 'running' && !queueStateOf(outer).isPaused;
  const stop = new AbortController();
  let loop = loops.get(id);
  const isOutdated = () => isOwnStep(loop.step) && !loops.isRunningAt(id, loop.revisions.length);
  const watcher = setInterval(() => (mayGoOn() && !isOutdated()) || stop.abort(), cancelPollMs);
  // What a check prints goes to the model.
  const context = (loop.policy.forge ? outer.withEnvironmentOf(withoutTokens(outer.env)) : outer).forOperation(
    stop.signal,
  );
  try {
    for (let hasMovedOn = true; hasMovedOn && mayGoOn(); ) {
      const record = readRecord(context, loops.get(id));
      const decision = decide(record, context.clock.now());
      loop = enterStep(context, record, decision);
      // A review goes on while its tree is scanned or checked anew, since its verdict will still hold.
      const isJudged = loop.rounds.at(-1)?.tree && !lastRound(loop).outcome;
      const wanted = decision.do === 'turns' ? decision.seats : isJudged ? reviewSeatsOf(loop) : [];
      if (decision.do !== 'wait') await withdrawTurns(context, record, wanted);
      hasMovedOn = (await carryOut(context, { ...record, loop }, decision)) !== undefined;
    }
  } catch (error) {
    afterError(context, id, error);
  } finally {
    clearInterval(watcher);
  }
}

async function drive(context: WorkContext, id: string): Promise<void> {
  const { loops } = context.registry;
  if (loops.stateOf(id) === 'running') await takeSteps(context, id);
  const loop = loops.find(id);
  if (loop && !loop.isTidy && !context.signal?.aborted) await tidy(context, loop);
  const tidied = loops.find(id);
  if (tidied?.forgeAt && tidied.forgeAt <= context.clock.now() && !context.signal?.aborted)
    await tendForge(context, tidied);
}

/**
 * Takes a loop as far as it can go without waiting for an agent, and tidies up after one that has stopped.
 * If another process is at that, it waits for at most `seconds`. Gives the sessions for which something waits.
 */
export async function driveLoop(context: WorkContext, id: string, seconds = 0): Promise<string[]> {
  const { jobs, envelopes } = context.registry;
  const lock = await waitForLock(context.paths.lock(`loop-${id}`), context.deadline(seconds));
  if (!lock) return [];
  await withLock(lock, () => drive(context, id));
  return jobs
    .ofLoop(id)
    .flatMap(({ isOpen, target }) => (isOpen && target && envelopes.hasPending(target) ? target : []));
}
