import type { LoopView, QueueView, Workspace } from '@multi-agent-mux/core';
import { useState } from 'preact/hooks';
import { call, useData } from './connection.js';
import { To } from './navigation.js';
import { Action, Await, Empty, Fold, Words } from './parts.js';
import { Timeline } from './timeline.js';
import { clockTime, compact, sentence, visible } from './words.js';

type Run = Awaited<ReturnType<Workspace['latestRun']>>;

const pageSize = 60;
/** A longer one would push the timeline out of sight. */
const shortQueue = 5;

function Figures({ run, queue, loops }: { run: Run; queue: QueueView; loops: LoopView[] }) {
  const tokens =
    run?.tokens ?? loops.reduce((sum, { usage }) => sum + (usage.inputTokens ?? 0) + (usage.outputTokens ?? 0), 0);
  const figures = {
    passed: run?.passed ?? loops.filter(({ state }) => state === 'passed').length,
    'set aside': queue.needsPerson,
    running: queue.running,
    queued: queue.queued,
  };
  const times = [
    run && `Since ${clockTime(run.since)}`,
    run?.estimate && `ends about ${clockTime(run.estimate)}`,
    run?.until && `no new step after ${clockTime(run.until)}`,
  ];
  return (
    <>
      <p class="quiet">{times.filter(Boolean).join(', ')}</p>
      <dl class="figures">
        {Object.entries(figures).map(([label, count]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{count}</dd>
          </div>
        ))}
        <div class="tokens">
          <dt>{run?.maxTokens ? `of ${compact(run.maxTokens)} tokens` : 'tokens, with no limit'}</dt>
          <dd>
            {compact(tokens)}
            {run?.maxTokens && <progress aria-label="Tokens against the budget" max={run.maxTokens} value={tokens} />}
          </dd>
        </div>
      </dl>
    </>
  );
}

function WaitsFor({ loop: { cause, reason, next, after }, byId }: { loop: LoopView; byId: Map<string, LoopView> }) {
  if (cause !== 'dependency') return <Words text={`${sentence(reason ?? '')}${next ? `. Next: \`${next}\`` : ''}`} />;
  const awaited = after.filter((id) => reason?.includes(id));
  return (
    <>
      After{' '}
      {awaited.map((id, index) => [
        index > 0 && ', ',
        <To key={id} href={`/loops/${id}`}>
          {visible(byId.get(id)?.title ?? id)}
        </To>,
      ])}
    </>
  );
}

export function Night() {
  const [limit, setLimit] = useState(pageSize);
  const loaded = useData(
    () => Promise.all([call('loops.list', { last: limit, next: limit }), call('loops.queue'), call('latestRun')]),
    limit,
  );
  return (
    <Await loaded={loaded}>
      {([loops, queue, run]) => {
        const isOfTonight = ({ endedAt, needsYou }: LoopView) =>
          limit > pageSize || needsYou || !endedAt || !run || endedAt >= run.since;
        const begun = loops.filter((loop) => loop.attempts.length > 0 && isOfTonight(loop));
        const waiting = loops.filter(({ state, cause }) => state === 'queued' || (state === 'running' && cause));
        const byId = new Map(loops.map((loop) => [loop.id, loop]));
        const hasMore =
          queue.queued > limit || loops.filter(({ endedAt }) => endedAt).length >= limit || !loops.every(isOfTonight);
        return (
          <>
            <header>
              <h1>The night</h1>
              {!queue.standstill && (
                <Action
                  run={() => call('down')}
                  question="Pause the queue, and stop the team? Each keeps its conversation."
                >
                  Pause
                </Action>
              )}
            </header>
            {loops.length > 0 && <Figures {...{ run, queue, loops }} />}
            {loops.length === 0 && (
              <Empty>
                No task has run yet. <To href="/add">Add one</To>, or run <code>mam run TODO.md</code>.
              </Empty>
            )}
            {waiting.length > 0 && (
              <Fold isOpen={waiting.length <= shortQueue} title={<b>The queue, and what it waits for</b>}>
                <ol class="rows">
                  {waiting.map((loop) => (
                    <li key={loop.id}>
                      <To href={`/loops/${loop.id}`}>{visible(loop.title)}</To>
                      <span class="quiet">
                        <WaitsFor {...{ loop, byId }} />
                      </span>
                    </li>
                  ))}
                </ol>
              </Fold>
            )}
            {begun.length > 0 && (
              <section>
                <h2>Timeline</h2>
                <Timeline loops={begun} />
              </section>
            )}
            {hasMore && (
              <button type="button" onClick={() => setLimit(2 * limit)}>
                Show more tasks
              </button>
            )}
          </>
        );
      }}
    </Await>
  );
}
