import { setTimeout as delay } from 'node:timers/promises';

/** Time as the rules see it. A test can pass its own, and so need not wait. */
export interface Clock {
  /** Milliseconds since the epoch. */
  now(): number;
  /** Milliseconds since any fixed moment. Neither setting the machine's date nor its sleep changes it. */
  elapsed(): number;
  /** Ends early, without an error, once `signal` is aborted. */
  sleep(ms: number, signal?: AbortSignal): Promise<void>;
}

/** A heartbeat that is this late means that the process was stopped. Not every system's monotonic clock stops with it. */
const heartbeat = { everyMs: 1000, gapMs: 5000 };

let awake: { uptime: number; total: number } | undefined;

function timeAwake(): number {
  const uptime = process.uptime() * 1000;
  if (!awake) setInterval(timeAwake, heartbeat.everyMs).unref();
  const gap = uptime - (awake?.uptime ?? uptime);
  awake = { uptime, total: (awake?.total ?? uptime) + (gap > heartbeat.gapMs ? heartbeat.everyMs : gap) };
  return awake.total;
}

export const systemClock: Clock = {
  now: () => Date.now(),
  elapsed: timeAwake,
  sleep: (ms, signal) => delay(ms, undefined, { signal }).catch(() => undefined),
};

export const dayMs = 24 * 3600 * 1000;

/** Times are stored as milliseconds since the epoch, and shown in ISO 8601. */
export const isoTime = (ms: number) => new Date(ms).toISOString();
