import { existsSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { MamError, type SessionView } from '@multi-agent-mux/core';
import { ringOnNotices } from '../attach-terminal.js';
import type { Place } from '../places.js';

const retryMs = 5000;

/** The latest news of one place. */
export class Feed {
  readonly place: Place;
  /** `undefined` until the first answer. */
  sessions: SessionView[] | undefined;
  /** Why the place cannot be read. Its sessions are then unknown, and not stopped. */
  trouble: string | undefined;
  /** Rises with each answer. */
  version = 0;

  constructor(place: Place) {
    this.place = place;
  }

  async run(signal: AbortSignal, onChange: () => void): Promise<void> {
    const { team, remote, workspace } = this.place;
    while (!signal.aborted) {
      const lost = new AbortController();
      const stop = () => lost.abort();
      signal.addEventListener('abort', stop, { signal: lost.signal });
      // The loop below reports whatever fails.
      ringOnNotices(team, lost.signal).catch(() => undefined);
      try {
        for await (const sessions of team.follow({ signal })) {
          const isGone = remote === null && !existsSync(workspace);
          Object.assign(this, { sessions: isGone ? [] : sessions, trouble: undefined, version: this.version + 1 });
          onChange();
        }
      } catch (error) {
        const isGone = remote === null && !existsSync(workspace);
        this.trouble = isGone ? undefined : MamError.from(error).message;
        this.sessions = isGone
          ? []
          : (this.sessions ?? []).map((session) => ({
              ...session,
              status: 'unknown',
              attention: null,
              dialog: null,
              limit: null,
            }));
        onChange();
      }
      stop();
      await delay(retryMs, undefined, { signal }).catch(() => undefined);
    }
  }
}
