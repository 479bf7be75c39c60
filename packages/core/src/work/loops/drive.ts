import { GitError } from '../../git/git.js';
import { MamError } from '../../platform/errors.js';
import { withoutTokens } from '../../platform/forge-tokens.js';
import { waitForLock, withLock } from '../../platform/lock.js';
import type { WorkContext } from '../context.js';
import { tendForge } from '../forge/news.js';
import { isForgeFault, needsMending, pauseAfterFault } from '../forge/pace.js';
import { queueStateOf } from './queue.js';
import { callPerson, maxRetries, wait } from './record.js';
import { takeStep } from './steps.js';
import { tidy } from './tidy.js';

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
  const cause = error instanceof GitError ? 'git' : 'error';
  const isPassing = error instanceof GitError ? error.isPassing : code === 'timeout' || code === 'host-unreachable';
  if (isPassing && loop.retries < maxRetries) {
    loops.update(id, { retries: loop.retries + 1 });
    wait(context, loop, cause, `${message.split('\n')[0]}; it is tried again`, 1000 * 2 ** loop.retries);
  } else callPerson(context, loop, cause, `${message} ${hint}`.replace(/\.$/, ''));
}

/** Takes steps until the loop must wait. A cancel or a pause ends a command that is running for it. */
async function takeSteps(outer: WorkContext, id: string): Promise<void> {
  const { loops } = outer.registry;
  const mayGoOn = () => !outer.signal?.aborted && loops.stateOf(id) === 'running' && !queueStateOf(outer).isPaused;
  const stop = new AbortController();
  const watcher = setInterval(() => mayGoOn() || stop.abort(), cancelPollMs);
  // What a check prints goes to the model.
  const context = (
    loops.find(id)?.setup.forge ? outer.withEnvironmentOf(withoutTokens(outer.env)) : outer
  ).forOperation(stop.signal);
  try {
    while (mayGoOn() && (await takeStep(context, loops.get(id))));
  } catch (error) {
    afterError(context, id, error);
  } finally {
    clearInterval(watcher);
  }
}

async function drive(context: WorkContext, id: string): Promise<void> {
  const { loops } = context.registry;
  if ((loops.find(id)?.wakeAt ?? 0) <= context.clock.now()) await takeSteps(context, id);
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
