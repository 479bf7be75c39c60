import type { LoopView, PlanListing, QueueView } from '@multi-agent-mux/core';
import { Action } from '../parts/controls.js';
import { Badge, LoopLink } from '../parts/layout.js';
import { To } from '../parts/navigation.js';
import { Decision } from '../parts/settling.js';
import { visible, Words } from '../parts/text.js';
import { counted, sentence } from '../parts/words.js';
import { addressOfPlan, nextSteps } from './plan-state.js';

// What keeps the whole queue from going on.

export const standstills = {
  paused: 'The queue is paused',
  halted: 'The queue has halted, because three tasks in a row stopped for one cause',
};

export const GoOn = () => (
  <Action kind="primary" subject="Going on" done="You let the queue go on." run={(act) => act('up')}>
    Go on
  </Action>
);

export function StandstillCard({ queue, isGone }: { queue: QueueView; isGone: boolean }) {
  const title = standstills[queue.standstill ?? 'paused'];
  return (
    <Decision
      label={title}
      kind="of-warn"
      isGone={isGone}
      controls={
        <div class="buttons">
          <GoOn />
        </div>
      }
    >
      <h2>{title}</h2>
      <p>Until it goes on, no task begins and none lands.</p>
    </Decision>
  );
}

export function PlanCard({ plan: { path, state }, isGone }: { plan: PlanListing; isGone: boolean }) {
  const title = `${visible(path)} ${{ written: 'is written', unmet: 'is not met' }[state as string] ?? 'has a criterion that only you can try'}`;
  const controls = (
    <div class="buttons">
      <To class="button" href={state === 'written' ? addressOfPlan(path) : '/report'}>
        {state === 'written' ? 'Read the plan' : 'See its criteria'}
      </To>
    </div>
  );
  return (
    <Decision label={title} kind={state === 'unmet' ? 'of-bad' : 'of-warn'} {...{ isGone, controls }}>
      <h2>{title}</h2>
      <p>
        {state === 'written'
          ? 'Nothing of it begins until you run it.'
          : nextSteps[state === 'unmet' ? state : 'manual']}
      </p>
    </Decision>
  );
}

export function BudgetCard({ held, isGone }: { held: LoopView[]; isGone: boolean }) {
  const reasons = new Set(held.map(({ reason, next }) => `${sentence(reason ?? '')} \`${next}\` raises the limit.`));
  const controls = (
    <div class="buttons">
      <Action
        kind="primary"
        subject="Going on past the budget"
        done="You let them go on."
        question={`Let ${counted(held.length, 'task')} go on, with no limit?`}
        run={async (act) => {
          for (const { id, etag } of held) await act('loops.continue', id, { ifMatch: [etag] });
        }}
      >
        Let these go on past it
      </Action>
    </div>
  );
  return (
    <Decision label="The budget" kind="of-warn" {...{ isGone, controls }}>
      <header>
        <h2>The budget holds up the queue</h2>
        <Badge word="a limit" tone="warn" />
      </header>
      {[...reasons].map((text) => (
        <p key={text}>
          <Words text={text} />
        </p>
      ))}
      <ul class="rows">
        {held.map((loop) => (
          <li key={loop.id}>
            <LoopLink isEntry loop={loop} />
          </li>
        ))}
      </ul>
    </Decision>
  );
}
