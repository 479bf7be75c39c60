import type { LoopView, QueueView } from '@multi-agent-mux/core';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useData } from '../connection/queries.js';
import { Action } from '../parts/controls.js';
import { Await, Empty } from '../parts/layout.js';
import { To } from '../parts/navigation.js';
import { usePinned } from '../parts/settling.js';
import { counted } from '../parts/words.js';
import { LoopCard } from './loop-card.js';
import { BudgetCard, PlanCard, StandstillCard } from './queue-cards.js';
import { idOfNeed, SessionCard } from './session-card.js';

const pageSize = 10;

interface Need {
  id: string;
  loop?: LoopView;
  card(isGone: boolean): JSX.Element;
}

export const useNeeds = () =>
  useData(['needs'], async (read) => {
    const [loops, sessions, queue, plans] = await Promise.all([
      read('loops.list', { last: 0, next: pageSize }),
      read('listActive'),
      read('loops.queue'),
      read('planFiles'),
    ]);
    const isQuick = ({ cause }: LoopView) => Number(cause === 'question' || cause === 'protected');
    const held = loops.filter(({ state, cause }) => state === 'queued' && cause === 'budget');
    const needs: (Need | false | null)[] = [
      queue.standstill && { id: queue.standstill, card: (isGone) => <StandstillCard {...{ queue, isGone }} /> },
      // A loop speaks for itself.
      ...sessions
        .filter(({ attention }) => attention && attention.reason !== 'loop')
        .map(
          (session): Need => ({ id: idOfNeed(session), card: (isGone) => <SessionCard {...{ session, isGone }} /> }),
        ),
      ...loops
        .filter(({ needsYou }) => needsYou)
        .sort((a, b) => isQuick(b) - isQuick(a))
        .map((loop): Need => ({ id: loop.etag, loop, card: (isGone) => <LoopCard hasTitle {...{ loop, isGone }} /> })),
      ...plans
        .filter(({ needsYou }) => needsYou)
        .map(
          (plan): Need => ({ id: `${plan.state} ${plan.path}`, card: (isGone) => <PlanCard {...{ plan, isGone }} /> }),
        ),
      held.length > 0 && {
        id: held.map(({ etag }) => etag).join(),
        card: (isGone) => <BudgetCard {...{ held, isGone }} />,
      },
    ];
    return { queue, needs: needs.filter((need): need is Need => Boolean(need)) };
  });

const takesNoDecision = (loop: LoopView | undefined): loop is LoopView =>
  loop?.state === 'needs-person' && !loop.needsDecision;

function Cards({ needs, queue }: { needs: Need[]; queue: QueueView }) {
  const [shown, setShown] = useState(pageSize);
  const pinned = usePinned(needs, ({ id }) => id);
  const stopped = needs.map(({ loop }) => loop).filter(takesNoDecision);
  const open = queue.running + queue.queued;
  return (
    <>
      {pinned.slice(0, shown).map(({ key, item, isGone }) => (
        <div key={key}>{item.card(isGone)}</div>
      ))}
      <div class="buttons">
        {pinned.length > shown && (
          <button type="button" onClick={() => setShown(shown + pageSize)}>
            Show more of the other {pinned.length - shown}
          </button>
        )}
        {stopped.length > 1 && (
          <Action
            subject="Continuing all"
            question={`Continue ${counted(stopped.length, 'task')}? Questions and protected changes still wait for you.`}
            run={(act) => act('loops.continue', undefined, { all: true, ifMatch: stopped.map(({ etag }) => etag) })}
          >
            Continue all {stopped.length} that are set aside or paused
          </Action>
        )}
      </div>
      {needs.length === 0 && (
        <Empty>
          <b>Nothing needs you.</b>
          {open > 0 && `${counted(open, 'task')} still open. `}
          Read <To href="/report">the report</To>, or <To href="/add">add a task</To>.
        </Empty>
      )}
    </>
  );
}

export const Needs = () => (
  <>
    <h1>Needs you</h1>
    <Await loaded={useNeeds()}>{(data) => <Cards {...data} />}</Await>
  </>
);
