import type { LoopView } from '@multi-agent-mux/core';
import { LoopBadge, LoopLink } from '../parts/layout.js';
import { clockTime, duration } from '../parts/words.js';

const kinds = ['building', 'checking', 'reviewing', 'waiting'] as const;

interface Span {
  kind: (typeof kinds)[number];
  from: number;
  to: number;
}

/** The whole of a loop's time as waiting, and over that what it did. Landing is mostly waiting too. */
function spansOf({ attempts, endedAt }: LoopView, now: number): [Span, ...Span[]] {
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

function summaryOf([whole, ...work]: [Span, ...Span[]]): string {
  const total = (kind: string) => work.reduce((sum, span) => sum + (span.kind === kind ? span.to - span.from : 0), 0);
  const parts = kinds.slice(0, -1).map((kind) => `${duration(total(kind))} ${kind}`);
  return `${duration(whole.to - whole.from)} in all: ${parts.join(', ')}`;
}

export function Timeline({ loops }: { loops: LoopView[] }) {
  const rows = loops
    .map((loop) => ({ loop, spans: spansOf(loop, Date.now()) }))
    .sort((a, b) => a.spans[0].from - b.spans[0].from);
  const [start, end] = [rows[0]?.spans[0].from ?? 0, Math.max(...rows.map(({ spans }) => spans[0].to))];
  const percent = (ms: number) => `${(100 * ms) / Math.max(1, end - start)}%`;
  return (
    <div class="card">
      <ul class="legend">
        {kinds.map((kind) => (
          <li key={kind}>
            <i class={kind} /> {kind}
          </li>
        ))}
      </ul>
      <ol class="timeline">
        <li aria-hidden="true">
          <div class="times">
            {[start, end].map((time, index) => (
              <span key={index}>{clockTime(time)}</span>
            ))}
          </div>
        </li>
        {rows.map(({ loop, spans }) => (
          <li key={loop.id}>
            <LoopLink isEntry loop={loop} />
            <LoopBadge loop={loop} />
            <div class="track" role="img" aria-label={summaryOf(spans)} title={summaryOf(spans)}>
              {spans.map(
                ({ kind, from, to }, index) =>
                  to > from && (
                    <i key={index} class={kind} style={{ left: percent(from - start), width: percent(to - from) }} />
                  ),
              )}
            </div>
          </li>
        ))}
      </ol>
    </div>
  );
}
