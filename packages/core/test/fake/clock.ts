/** Time passes only while everyone sleeps, and then jumps to the next waking. */
export class FakeClock {
  #now = Date.UTC(2026, 0, 1);
  #sleepers = [];

  now = () => this.#now;
  #slept = 0;
  elapsed = () => this.#now - this.#slept;

  /** The machine sleeps. */
  suspend(ms) {
    this.#slept += ms;
    this.#now += ms;
  }

  jump(ms) {
    this.#now += ms;
  }

  sleep(ms, signal?) {
    return new Promise((wake) => {
      this.#sleepers.push({ at: this.#now + (signal?.aborted ? 0 : Math.ceil(ms)), wake });
      setImmediate(() => {
        const next = this.#sleepers.sort((a, b) => a.at - b.at).shift();
        this.#now = Math.max(this.#now, next.at);
        next.wake();
      });
    });
  }
}
