import type { WaitOptions } from '../base/deadline.js';
import { MamError, messageOf } from '../base/errors.js';
import type { Context } from '../context/context.js';
import { ensureMonitor } from '../context/ensure-monitor.js';
import { publish } from '../context/publish.js';
import { passOnAlerts } from '../ledger/alerts.js';
import { followGitInit } from '../system/state-dir.js';

/** What follows every operation. Its failure does not undo or hide the operation's result. */
async function keepUp(context: Context): Promise<void> {
  if (!context.usedRegistry) return;
  for (const step of [publish, ensureMonitor, passOnAlerts, followGitInit]) {
    await step(context).catch((error) => context.warn(`Upkeep after the command failed: ${messageOf(error)}`));
  }
}

/** Gives a function that turns an operation into a method of the workspace. Options are its last argument. */
export function binderFor(context: Context) {
  return <Args extends unknown[], T>(operation: (context: Context, ...args: Args) => T) =>
    async (...args: Args): Promise<Awaited<T>> => {
      try {
        const { signal } = (args.at(-1) ?? {}) as WaitOptions;
        if (signal?.aborted)
          throw new MamError('aborted', 'The command was aborted before it began.', 'Nothing was changed.');
        return await operation(context.withSignal(signal), ...args);
      } catch (error) {
        throw MamError.from(error);
      } finally {
        await keepUp(context);
      }
    };
}
