import type { LoopView } from '@multi-agent-mux/core';

export const kinds = ['building', 'checking', 'reviewing', 'waiting'] as const;

export interface Span {
  kind: (typeof kinds)[number];
  from: number;
  to: number;
}

/** The whole of a loop's time as waiting, and over that what it did. Landing is mostly waiting too. */
export function spansOf({ attempts, endedAt }: LoopView, now: number): [Span, ...Span[]] {
  const end = endedAt ? Date.parse(endedAt) : now;
  const work = attempts
    .filter(({ seat }) => seat !== 'merge')
    .flatMap(({ seat, startedAt, endedAt: ended, idle }) => {
      const kind = seat === 'check' ? 'checking' : seat.startsWith('review') ? 'reviewing' : 'building';
      const ends = [...idle.map(({ from }) => Date.parse(from)), ended ? Date.parse(ended) : end];
      const starts = [startedAt, ...idle.map(({ to }) => to)].map(Date.parse);
      return starts.map((from, index): Span => ({ kind, from, to: Math.max(from, ends[index] as number) }));
    });
  return [{ kind: 'waiting', from: work[0]?.from ?? end, to: end }, ...work];
}
