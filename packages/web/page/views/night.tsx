import type { LoopView, QueueView } from '@multi-agent-mux/core';
import { useState } from 'preact/hooks';
import { useData } from '../connection/queries.js';
import type { ResultOf } from '../connection/request.js';
import { Action } from '../parts/controls.js';
import { Await, Empty, Facts, Fold, LoopLink, Section } from '../parts/layout.js';
import { To } from '../parts/navigation.js';
import { Reason } from '../parts/reason.js';
import { Words } from '../parts/text.js';
import { clockTime, compact, dollars, sentence, tokensOf } from '../parts/words.js';
import { Promote } from './loop-card.js';
import { GoOn, standstills } from './queue-cards.js';
import { Timeline } from './timeline.js';

interface Data {
  loops: LoopView[];
  queue: QueueView;
  run: ResultOf<'latestRun'>;
}

const pageSize = 60;
/** A longer one would push the timeline out of sight. */
const shortQueue = 5;

function Figures({ run, queue, loops }: Data) {
  const tokens = run?.tokens ?? loops.reduce((sum, { usage }) => sum + tokensOf(usage), 0);
  const isUnlimited = !run?.maxCost && !run?.until;
  const figures = {
    passed: run?.passed ?? loops.filter(({ state }) => state === 'passed').length,
    stopped: queue.needsPerson,
    running: queue.running,
    queued: queue.queued,
    [run?.maxTokens ? `of ${compact(run.maxTokens)} tokens` : `tokens${isUnlimited ? ', with no limit' : ''}`]: (
      <>
        {compact(tokens)}
        {run?.maxTokens && <progress aria-label="Tokens against the budget" max={run.maxTokens} value={tokens} />}
      </>
    ),
  };
  const budget = run?.maxCost && {
    [`of ${dollars(run.maxCost)} at list prices`]: (
      <>
        {dollars(run.cost)}
        <progress aria-label="Cost against the budget" max={run.maxCost} value={run.cost} />
      </>
    ),
  };
  return <Facts kind="figures" facts={{ ...figures, ...budget }} />;
}

function WaitsFor({ loop: { cause, reason, next }, byId }: { loop: LoopView; byId: Map<string, LoopView> }) {
  if (cause === 'queue') return <>It waits for a slot.</>;
  return (
    <>
      <Reason text={reason ?? ''} known={byId} />
      {next && cause !== 'dependency' && <Words text={` Next: \`${next}\``} />}
    </>
  );
}

function Queue({ loops }: { loops: LoopView[] }) {
  const byId = new Map(loops.map((loop) => [loop.id, loop]));
  const waiting = loops
    .filter(({ state, cause }) => state === 'queued' || (state === 'running' && cause))
    .sort(
      (a, b) =>
        Number(a.state === 'queued') - Number(b.state === 'queued') ||
        Number(a.round === 0) - Number(b.round === 0) ||
        b.priority - a.priority ||
        a.position - b.position,
    );
  if (waiting.length === 0) return null;
  const first = waiting.find(({ state }) => state === 'queued');
  return (
    <Fold isOpen={waiting.length <= shortQueue} title={<b>What waits, and why</b>}>
      <ol class="rows">
        {waiting.map((loop) => (
          <li key={loop.id}>
            <div>
              <LoopLink isEntry loop={loop} />
              <p class="quiet">
                <WaitsFor {...{ loop, byId }} />
              </p>
            </div>
            {loop.state === 'queued' && loop !== first && <Promote loop={loop} />}
          </li>
        ))}
      </ol>
    </Fold>
  );
}

function Standing({ run, queue, loops }: Data) {
  const held = loops.find(({ cause }) => cause === 'budget');
  const times = [
    run &&
      (run.endedAt
        ? `The run went from ${clockTime(run.since)} to ${clockTime(run.endedAt)}`
        : `Since ${clockTime(run.since)}`),
    run?.estimate && `ends about ${clockTime(run.estimate)}`,
    run?.until && !run.endedAt && `no new step after ${clockTime(run.until)}`,
  ];
  const stop = queue.standstill ? standstills[queue.standstill] : held?.reason;
  return (
    <>
      <header>
        <h1>The night</h1>
        {queue.standstill ? (
          <GoOn />
        ) : (
          <Action
            subject="Pausing the queue"
            question="Pause the queue, and stop the team? Each keeps its conversation."
            run={(act) => act('down')}
          >
            Pause
          </Action>
        )}
      </header>
      <p class="quiet lead">{times.filter(Boolean).join(', ')}</p>
      {stop && <p class="banner warn">{sentence(stop)}</p>}
    </>
  );
}

export function Night() {
  const [limit, setLimit] = useState(pageSize);
  const loaded = useData(
    ['night', limit],
    async (read): Promise<Data> => {
      const [loops, queue, run] = await Promise.all([
        read('loops.list', { last: limit, next: limit }),
        read('loops.queue'),
        read('latestRun'),
      ]);
      return { loops, queue, run };
    },
    { keepsLast: true },
  );
  return (
    <Await loaded={loaded}>
      {(data) => {
        const { loops, queue, run } = data;
        const isOfTonight = ({ endedAt, needsYou }: LoopView) =>
          limit > pageSize || needsYou || !endedAt || !run || endedAt >= run.since;
        const begun = loops.filter((loop) => loop.attempts.length > 0 && isOfTonight(loop));
        const hasMore =
          queue.queued > limit || loops.filter(({ endedAt }) => endedAt).length >= limit || !loops.every(isOfTonight);
        return (
          <>
            <Standing {...data} />
            {loops.length > 0 ? (
              <Figures {...data} />
            ) : (
              <Empty>
                <b>No task has run yet.</b>
                <To href="/add">Add one</To>, or run <code>mam run TODO.md</code>.
              </Empty>
            )}
            <Queue loops={loops} />
            {begun.length > 0 && (
              <Section title="Timeline">
                <Timeline loops={begun} />
              </Section>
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
