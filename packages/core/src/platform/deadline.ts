import { type Clock, systemClock } from './clock.js';
import { MamError } from './errors.js';

/** What `--timeout` is when it is not given, in seconds, by what is waited for. */
export const defaultTimeouts = Object.freeze({
  session: 120,
  interrupt: 30,
  probe: 60,
  reply: 600,
  job: 3600,
  command: 1800,
});

/** The options of every operation that waits. */
export interface WaitOptions {
  /** Seconds. */
  timeout?: number;
  /** Ends the wait as a timeout would, but with the error code `aborted`. What was queued or started goes on. */
  signal?: AbortSignal;
}

/** Whether the caller has gone. The signal of `AbortSignal.timeout()` does not count: that is only a time limit. */
export const wasAborted = (signal: AbortSignal | undefined) =>
  Boolean(signal?.aborted && signal.reason?.name !== 'TimeoutError');

/** The end of the time that a command may wait, shared by all of its steps. */
export class Deadline {
  readonly #limitMs: number;
  readonly #began: number;
  readonly #clock: Clock;
  readonly #signal: AbortSignal | undefined;

  constructor(seconds: number, clock = systemClock, signal?: AbortSignal) {
    this.#limitMs = seconds * 1000;
    this.#began = clock.elapsed();
    this.#clock = clock;
    this.#signal = signal;
  }

  get passed(): boolean {
    return this.#leftMs <= 0;
  }

  /** How long the wait was, for a message that says that it is over. */
  get seconds(): number {
    return this.#signal?.aborted ? Math.round((this.#clock.elapsed() - this.#began) / 1000) : this.#limitMs / 1000;
  }

  /** The error of a wait that has ended without its result. */
  error(message: string, hint: string): MamError {
    return new MamError(wasAborted(this.#signal) ? 'aborted' : 'timeout', message, hint);
  }

  /** Calls `look` until it gives a result, at least once. Gives `undefined` when time runs out. */
  async poll<T>(look: () => T | Promise<T>, intervalMs = 50): Promise<NonNullable<Exclude<T, false>> | undefined> {
    const clock = this.#clock;
    const began = clock.elapsed();
    let lastLookMs = 0;
    for (;;) {
      const lookBegan = clock.elapsed();
      const result = await look();
      if (result) return result as NonNullable<Exclude<T, false>>;
      if (this.passed) return undefined;
      const lookMs = clock.elapsed() - lookBegan;
      const waitedMs = clock.elapsed() - began;
      // Most waits are short, and a long one should not keep a core busy.
      const forLength = Math.min(500, waitedMs / 40);
      // Two slow looks in a row mean a busy machine, where looking takes time from what is waited for.
      // The first looks are slow anyway, because they load and compile code, so this pause also starts small.
      const forLoad = Math.min(120, 4 * Math.min(lookMs, lastLookMs), waitedMs / 6);
      lastLookMs = lookMs;
      await clock.sleep(Math.min(Math.max(intervalMs, forLength, forLoad), this.#leftMs), this.#signal);
    }
  }

  get #leftMs(): number {
    return this.#signal?.aborted ? 0 : Math.max(0, this.#began + this.#limitMs - this.#clock.elapsed());
  }
}
