import { RemoteError } from '../../git/remote.js';
import { ForgeError } from './forge.js';

/** The longer nothing has changed, the longer mam waits before it asks again: from 2 seconds to 5 minutes. */
export const pollMsAfter = (quietMs: number) => Math.round(Math.min(5 * 60_000, Math.max(2000, quietMs / 5)));

export const isForgeFault = (error: unknown): error is ForgeError | RemoteError =>
  error instanceof ForgeError || error instanceof RemoteError;

/** Whether a fault of the forge will stay until a person acts. */
export const needsMending = (error: ForgeError | RemoteError) =>
  error instanceof ForgeError ? error.retryAt === undefined : error.isRefusal;

/** How long to wait after a fault that has lasted for `lastedMs`. */
export const pauseAfterFault = (error: unknown, now: number, lastedMs: number) =>
  Math.max(pollMsAfter(lastedMs), error instanceof ForgeError ? (error.retryAt ?? now) - now : 0);
