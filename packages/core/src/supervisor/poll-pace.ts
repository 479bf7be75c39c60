import { sessionContext } from '../sessions/context/adapter-context.js';
import type { Context } from '../sessions/context/context.js';
import type { Session } from '../store/session-row.js';

// How often the supervisor polls a session that has work. Each read of a screen starts a process, and the size of an agent's
// record costs next to nothing. So the screen of a busy agent is read often only while its record grows.

const longestMs = 1000;
/** A session that has been at one thing for long will probably stay at it, so each pause is a share of that time. */
const pauses = { record: { leastMs: 50, share: 0.01 }, screen: { leastMs: 100, share: 0.025 } };
/** An agent's screen can trail its record. */
const trailingMs = 700;

interface Polled {
  nextAt: number;
  readAt: number;
  record?: { end: number; grewAt: number };
}

export class PollPace {
  readonly #context: Context;
  readonly #polled = new Map<string, Polled>();

  constructor(context: Context) {
    this.#context = context;
  }

  /** Says whether a poll is due, and counts it if so. */
  takeTurn(session: Session): boolean {
    const { registry, clock } = this.#context;
    const { name, activity } = session;
    const queuedAt = registry.envelopes.next(name)?.createdAt ?? 0;
    const isNew = activity?.state === 'idle' && clock.now() - queuedAt < longestMs;
    const polled = this.#polled.get(name) ?? { nextAt: 0, readAt: Number.NEGATIVE_INFINITY };
    if (!isNew && clock.elapsed() < polled.nextAt) return false;
    polled.nextAt = clock.elapsed() + this.#pauseMs(session, activity?.state === 'busy' ? 'record' : 'screen');
    this.#polled.set(name, polled);
    return true;
  }

  /** Says whether this poll should read the screen. */
  async needsScreen(session: Session): Promise<boolean> {
    const polled = this.#polled.get(session.name);
    if (!polled || session.activity?.state !== 'busy') return true;
    const [end, now] = [await this.#endOfRecord(session), this.#context.clock.elapsed()];
    const hasGrown = polled.record?.end !== end;
    if (hasGrown || !polled.record) polled.record = { end, grewAt: now };
    // An adapter that gives 0 cannot tell.
    const isStill = end > 0 && now - polled.record.grewAt > trailingMs;
    if (!hasGrown && now - polled.readAt < (isStill ? longestMs : this.#pauseMs(session, 'screen'))) return false;
    polled.readAt = now;
    return true;
  }

  forgetAllBut(names: ReadonlySet<string>): void {
    for (const name of this.#polled.keys()) if (!names.has(name)) this.#polled.delete(name);
  }

  #pauseMs({ activitySince }: Session, of: keyof typeof pauses): number {
    const { leastMs, share } = pauses[of];
    return Math.min(longestMs, Math.max(leastMs, share * (this.#context.clock.now() - activitySince)));
  }

  async #endOfRecord(session: Session): Promise<number> {
    const { agent, conversation } = session;
    if (!conversation) return 0;
    const adapter = await this.#context.adapters.get(agent);
    return adapter.ask((it) => it.transcriptEnd(sessionContext(this.#context, session), conversation.id));
  }
}
