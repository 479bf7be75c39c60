import { setTimeout as sleep } from 'node:timers/promises';

export { sleep };

/** The end of the time that a command may wait, shared by all of its steps. */
export class Deadline {
  readonly seconds: number;
  readonly #end: number;

  constructor(seconds: number) {
    this.seconds = seconds;
    this.#end = performance.now() + seconds * 1000;
  }

  get passed(): boolean {
    return performance.now() >= this.#end;
  }

  /** Calls `look` until it gives a result, at least once. Gives `undefined` when time runs out. */
  async poll<T>(look: () => T | Promise<T>, intervalMs = 50): Promise<NonNullable<Exclude<T, false>> | undefined> {
    const began = performance.now();
    let lastLookMs = 0;
    for (;;) {
      const lookBegan = performance.now();
      const result = await look();
      if (result) return result as NonNullable<Exclude<T, false>>;
      if (this.passed) return undefined;
      const lookMs = performance.now() - lookBegan;
      // Most waits are short, and a long one should not keep a core busy.
      const forLength = Math.min(500, (performance.now() - began) / 20);
      // Two slow looks in a row mean a busy machine, where looking takes time from what is waited for.
      const forLoad = Math.min(120, 4 * Math.min(lookMs, lastLookMs));
      lastLookMs = lookMs;
      const pause = Math.max(intervalMs, forLength, forLoad);
      await sleep(Math.min(pause, Math.max(0, this.#end - performance.now())));
    }
  }
}

/** What `--timeout` is when it is not given. */
export const waitSeconds = { launch: 120, lock: 120, reply: 600, job: 3600 };
