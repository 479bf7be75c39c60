import { existsSync } from 'node:fs';
import { followGitInit } from '../git/state-dir.js';
import type { WaitOptions } from '../platform/deadline.js';
import { MamError, messageOf } from '../platform/errors.js';
import { ensureMonitor } from '../sessions/context/ensure-monitor.js';
import { announceWorkspace } from '../sessions/context/known-workspaces.js';
import { withOperatorEnvironment } from '../sessions/context/operator-environment.js';
import { publish } from '../sessions/context/publish.js';
import { pruneIfDue } from '../sessions/ledger/pruning.js';
import { settleCutOffMove } from '../sessions/worktrees/moves.js';
import { notify } from '../supervisor/notifications.js';
import type { WorkContext } from '../work/context.js';

const notifyEveryMs = 250;

async function passOnNews(context: WorkContext): Promise<void> {
  const registry = context.usedRegistry;
  if (registry) await notify(context, registry.events.cursorAt(context.beganAt));
}

/** What follows every operation. Its failure does not undo or hide the operation's result. */
async function keepUp(context: WorkContext): Promise<void> {
  if (!context.usedRegistry || context.isDisplaced) return;
  for (const step of [
    settleCutOffMove,
    pruneIfDue,
    publish,
    ensureMonitor,
    passOnNews,
    followGitInit,
    announceWorkspace,
  ]) {
    try {
      await step(context);
    } catch (error) {
      context.warn(`Upkeep after the command failed: ${messageOf(error)}`);
    }
  }
}

/** Options are an operation's last argument. */
function begin(context: WorkContext, args: unknown[]): WorkContext {
  const { signal = context.surroundings.signal } = (args.at(-1) ?? {}) as WaitOptions;
  if (signal?.aborted)
    throw new MamError('aborted', 'The command was aborted before it began.', 'Nothing was changed.');
  // The next use opens the registry that is there now, as after `doctor --fix` has restored it.
  if (context.isDisplaced && existsSync(context.paths.workspace)) context.close();
  context.requireInPlace();
  return context.forOperation(signal);
}

/** Gives a function that turns an operation into a method of the workspace. */
export function binderFor(shared: WorkContext) {
  return <Args extends unknown[], T>(operation: (context: WorkContext, ...args: Args) => T) =>
    async (...args: Args): Promise<Awaited<T>> => {
      const context = begin(shared, args);
      // The first launch in a workspace can wait for minutes before there is a monitor. The upkeep reports a failure.
      let passing = Promise.resolve();
      const notifier = setInterval(() => {
        passing = passing.then(() => passOnNews(context)).catch(() => undefined);
      }, notifyEveryMs).unref();
      try {
        return await operation(context, ...args);
      } catch (error) {
        throw MamError.from(error);
      } finally {
        clearInterval(notifier);
        // No other process sends what this one has claimed.
        await passing;
        await keepUp(context);
      }
    };
}

/** For an operation that may start an agent. */
export const launching =
  <Args extends unknown[], T>(operation: (context: WorkContext, ...args: Args) => T) =>
  async (context: WorkContext, ...args: Args): Promise<Awaited<T>> =>
    await operation(await withOperatorEnvironment(context), ...args);

/** Turns an operation that gives its results one at a time into a method of the workspace. */
export function bindStream<Args extends unknown[], T>(
  shared: WorkContext,
  operation: (context: WorkContext, ...args: Args) => AsyncIterable<T>,
) {
  return async function* (...args: Args): AsyncGenerator<T> {
    const context = begin(shared, args);
    try {
      yield* operation(context, ...args);
    } catch (error) {
      throw MamError.from(error);
    } finally {
      await keepUp(context);
    }
  };
}
