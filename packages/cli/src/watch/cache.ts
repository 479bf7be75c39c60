import { MamError } from '@multi-agent-mux/core';

export interface Loaded<T> {
  value?: T;
  trouble?: string;
}

interface Entry extends Loaded<unknown> {
  version?: string;
  isLoading: boolean;
  isWanted: boolean;
}

/** Lets the drawing ask for what takes time. It gets the last answer at once, and is drawn again when a newer one has come. */
export class Cache {
  readonly #entries = new Map<string, Entry>();
  readonly #onLoad: () => void;

  constructor(onLoad: () => void) {
    this.#onLoad = onLoad;
  }

  /** Loads again whenever `version` differs, but never twice at once. */
  get<T>(key: string, version: string, load: () => Promise<T>): Loaded<T> {
    const entry = this.#entries.get(key) ?? { isLoading: false, isWanted: true };
    this.#entries.set(key, Object.assign(entry, { isWanted: true }));
    if (entry.version !== version && !entry.isLoading) {
      Object.assign(entry, { version, isLoading: true });
      void load()
        .then(
          (value) => ({ value, trouble: undefined }),
          (error) => ({ value: undefined, trouble: MamError.from(error).message }),
        )
        .then((loaded) => {
          Object.assign(entry, loaded, { isLoading: false });
          this.#onLoad();
        });
    }
    return entry as Loaded<T>;
  }

  /** Drops what has not been asked for since the last call. */
  sweep(): void {
    for (const [key, entry] of this.#entries) {
      if (!entry.isWanted && !entry.isLoading) this.#entries.delete(key);
      entry.isWanted = false;
    }
  }
}

/** A part of a version that changes this often. */
export const every = (seconds: number) => Math.floor(Date.now() / 1000 / seconds);
