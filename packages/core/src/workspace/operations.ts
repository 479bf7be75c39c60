import { MamError, messageOf } from '../errors.js';
import { passOnAlerts } from '../monitor/alerts.js';
import { ensureMonitor } from '../monitor/ensure.js';
import { publish } from '../registry/publish.js';
import type { Context } from './context.js';

/** What follows every operation. Its failure does not undo or hide the operation's result. */
async function keepUp(context: Context): Promise<void> {
  if (!context.usedRegistry) return;
  for (const step of [publish, ensureMonitor, passOnAlerts]) {
    await step(context).catch((error) => context.warn(`Upkeep after the command failed: ${messageOf(error)}`));
  }
}

/** Gives a function that loads an operation's module and runs it. */
export function operator(context: Context) {
  return async <Module, T>(load: () => Promise<Module>, call: (module: Module) => T | Promise<T>): Promise<T> => {
    try {
      return await call(await load());
    } catch (error) {
      throw MamError.from(error);
    } finally {
      await keepUp(context);
    }
  };
}
