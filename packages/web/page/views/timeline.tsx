import type { LoopView } from '@multi-agent-mux/core';
import { LoopBadge, LoopLink } from '../parts/layout.js';
import { clockTime, duration } from '../parts/words.js';
import { kinds, type Span, spansOf } from './spans.js';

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
