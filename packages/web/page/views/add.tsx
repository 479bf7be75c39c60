import { usePlanFiles } from '../connection/queries.js';
import { TextForm } from '../parts/controls.js';
import { Badge, Section } from '../parts/layout.js';
import { go, To } from '../parts/navigation.js';
import { Spelt } from '../parts/text.js';
import { addressOfPlan, verdicts } from './plan-state.js';

export function Add() {
  const { data: plans = [] } = usePlanFiles();
  return (
    <>
      <h1>Add work</h1>
      <p class="quiet lead">
        It is built, checked and reviewed as <code>mam.yaml</code> says.
      </p>
      <div class="columns">
        <section class="card" aria-label="A task">
          <h2>A task</h2>
          <TextForm
            name="task"
            subject="Your new task"
            rows={5}
            label="One change. Its first line is the title"
            verb="Queue it"
            send={async (act, text, key) => go(`/loops/${(await act('loops.start', text, { key })).id}`)}
          />
        </section>
        <section class="card" aria-label="A goal">
          <h2>A goal</h2>
          <TextForm
            name="goal"
            subject="Your new goal"
            rows={5}
            label="What you want. You read the plan before it runs"
            verb="Write a plan"
            send={async (act, text, key) => go(`/loops/${(await act('draftPlan', text, { key })).loop}`)}
          />
        </section>
      </div>
      {plans.length > 0 && (
        <Section title="Plans">
          <ul class="rows card">
            {plans.map(({ path, state }) => (
              <li key={path}>
                <To class="entry" href={addressOfPlan(path)}>
                  <Spelt text={path} />
                </To>
                {state === 'written' ? (
                  <Badge word="not run yet" tone="warn" />
                ) : (
                  state && <Badge {...verdicts[state]} />
                )}
              </li>
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}
