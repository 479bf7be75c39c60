import type { LoopView } from '@multi-agent-mux/core';
import { To } from './navigation.js';
import { LoopBadge } from './parts.js';
import { clockTime, duration, visible } from './words.js';

const kinds = ['building', 'checking', 'reviewing', 'waiting'] as const;

interface Span {
  kind: (typeof kinds)[number];
  from: number;
  to: number;
}

/** The whole of a loop's time as waiting, and over that what it did. Landing is mostly waiting too. */
function spansOf({ attempts, endedAt }: LoopView, now: number): Span[] {
  const end = endedAt ? Date.parse(endedAt) : now;
  const work = attempts
    .filter(({ seat }) => seat !== 'merge')
    .map(
      ({ seat, startedAt, endedAt: ended }): Span => ({
        kind: seat === 'check' ? 'checking' : seat.startsWith('review') ? 'reviewing' : 'building',
        from: Date.parse(startedAt),
        to: ended ? Date.parse(ended) : end,
      }),
    );
  return [{ kind: 'waiting', from: work[0]?.from ?? end, to: end }, ...work];
}

function summaryOf([whole, ...work]: Span[]): string {
  const total = (kind: string) => work.reduce((sum, span) => sum + (span.kind === kind ? span.to - span.from : 0), 0);
  return `${duration((whole?.to ?? 0) - (whole?.from ?? 0))} in all: ${kinds
    .slice(0, -1)
    .map((kind) => `${duration(total(kind))} ${kind}`)
    .join(', ')}`;
}

export function Timeline({ loops }: { loops: LoopView[] }) {
  const rows = loops
    .map((loop) => ({ loop, spans: spansOf(loop, Date.now()) as [Span, ...Span[]] }))
    .sort((a, b) => a.spans[0].from - b.spans[0].from);
  const [start, end] = [rows[0]?.spans[0].from ?? 0, Math.max(...rows.map(({ spans }) => spans[0].to))];
  const percent = (ms: number) => `${(100 * ms) / Math.max(1, end - start)}%`;
  return (
    <>
      <ul class="legend">
        {kinds.map((kind) => (
          <li key={kind}>
            <i class={kind} /> {kind}
          </li>
        ))}
      </ul>
      <ol class="timeline">
        <li class="axis" aria-hidden="true">
          <div class="times">
            {[start, (start + end) / 2, end].map((time) => (
              <span key={time}>{clockTime(time)}</span>
            ))}
          </div>
        </li>
        {rows.map(({ loop, spans }) => (
          <li key={loop.id}>
            <To href={`/loops/${loop.id}`}>{visible(loop.title)}</To>
            <LoopBadge loop={loop} />
            <div class="track" role="img" aria-label={summaryOf(spans)} title={summaryOf(spans)}>
              {spans.map(({ kind, from, to }) => (
                <i
                  key={`${kind}${from}`}
                  class={kind}
                  style={{ left: percent(from - start), width: percent(to - from) }}
                />
              ))}
            </div>
          </li>
        ))}
      </ol>
    </>
  );
}
