import { setTimeout as delay } from 'node:timers/promises';

/** Time as the rules see it. A test can pass its own, and so need not wait. */
export interface Clock {
  /** Milliseconds since the epoch. */
  now(): number;
  /** Milliseconds since any fixed moment. Setting the machine's date does not change it. */
  elapsed(): number;
  /** Ends early, without an error, once `signal` is aborted. */
  sleep(ms: number, signal?: AbortSignal): Promise<void>;
}

export const systemClock: Clock = {
  now: () => Date.now(),
  elapsed: () => process.uptime() * 1000,
  sleep: (ms, signal) => delay(ms, undefined, { signal }).catch(() => undefined),
};

export const dayMs = 24 * 3600 * 1000;

/** Times are stored as milliseconds since the epoch, and shown in ISO 8601. */
export const isoTime = (ms: number) => new Date(ms).toISOString();
