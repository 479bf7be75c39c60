import type { Clock } from '../../../platform/clock.js';
import type { WorkContext } from '../../context.js';

// Time during which the machine slept counts for no timeout.

/** By clock: how far its date was ahead of its elapsed time at the last look. */
const offsets = new WeakMap<Clock, number>();

const toleranceMs = 3000;

/** Moves on the stored times from which timeouts count, by as long as this process has slept since the last call. */
export function skipSleep({ clock, registry }: WorkContext): void {
  const offset = clock.now() - clock.elapsed();
  const sleptMs = Math.round(offset - (offsets.get(clock) ?? offset));
  offsets.set(clock, offset);
  if (sleptMs < toleranceMs) return;
  const later = (time: number) => Math.min(time + sleptMs, clock.now());
  registry.transaction(() => {
    for (const session of registry.sessions.active())
      registry.sessions.update(session, { activitySince: later(session.activitySince) });
    for (const { id, waitingSince } of registry.loops.inState('running')) {
      if (waitingSince !== null) registry.loops.update(id, { waitingSince: later(waitingSince) });
      for (const attempt of registry.attempts.ofLoop(id).filter(({ outcome }) => outcome === null)) {
        const { countsFrom, pausedAt, record, sleptMs: before = 0 } = attempt.watch;
        registry.attempts.note(attempt, {
          ...{ countsFrom: countsFrom && later(countsFrom), pausedAt: pausedAt && later(pausedAt) },
          ...{ record: record && { ...record, since: later(record.since) }, sleptMs: before + sleptMs },
        });
      }
    }
  });
}
