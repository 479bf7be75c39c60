import type { PlanFile } from '@multi-agent-mux/core';
import { useState } from 'preact/hooks';
import { showSaved, usePlan } from '../connection/queries.js';
import { store, useStored } from '../connection/stored.js';
import { Action, setDraft, TextForm, useDraft } from '../parts/controls.js';
import { Await, Badge, Fold, Problem, Section } from '../parts/layout.js';
import { go } from '../parts/navigation.js';
import { Quote, Spelt, Words } from '../parts/text.js';
import { counted } from '../parts/words.js';
import { partsOfGoal, phasesOf } from './plan-state.js';

type Props = { plan: PlanFile };

const draftOf = ({ path }: PlanFile) => `plan ${path}`;
/** The etag of the text from which the draft was begun. */
const baseOf = ({ path }: PlanFile) => `base ${path}`;

function Editor({ plan, base, setEmptied }: Props & { base: string; setEmptied(to: boolean): void }) {
  const { path, etag, text: saved } = plan;
  function discard() {
    if (!confirm('Discard your edits?')) return;
    store(baseOf(plan), undefined);
    setDraft(draftOf(plan), '');
  }
  return (
    <div class="editor" onInputCapture={({ target }) => setEmptied((target as HTMLTextAreaElement).value === '')}>
      <TextForm
        name={draftOf(plan)}
        subject={`Saving ${path}`}
        label="The plan, in Markdown"
        verb="Save it"
        rows={22}
        isDocument
        send={async (act, text) => {
          // A field has only line feeds.
          const whole = `${text}\n`.replaceAll('\n', saved.includes('\r\n') ? '\r\n' : '\n');
          const written = await act('savePlan', path, whole, { ifMatch: base });
          await showSaved(written);
          store(baseOf(plan), written.etag);
        }}
      >
        <button type="button" onClick={discard}>
          Discard
        </button>
      </TextForm>
      {base !== etag && (
        <div class="banner warn">
          The file has changed since you began.
          <Fold title="As it is now">
            <Quote isCode text={saved} />
          </Fold>
          <button type="button" onClick={() => store(baseOf(plan), etag)}>
            Let my text replace it
          </button>
        </div>
      )}
    </div>
  );
}

function Outline({ plan: { goal, criteria, tasks } }: Props) {
  const { heading, text: aim } = partsOfGoal(goal);
  const titles = new Map(tasks.map(({ key, title }) => [key, title]));
  return (
    <>
      {goal && <Section title={heading ?? 'The goal'}>{aim && <Quote text={aim} />}</Section>}
      {criteria.length > 0 && (
        <Section title="Done when">
          <ul class="rows card">
            {criteria.map((text) => (
              <li key={text}>
                <p>
                  <Words text={text} />
                </p>
              </li>
            ))}
          </ul>
        </Section>
      )}
      {phasesOf(tasks).map(([name, part]) => (
        <Section key={name} title={name}>
          <ul class="rows card">
            {part.map(({ key, title, text, after, isDone, leftOut }) => (
              <li key={key}>
                <p>
                  <Spelt text={title} />
                  <span class="detail">
                    <Words
                      text={[text, after.length > 0 && `After: ${after.map((it) => titles.get(it) ?? it).join('; ')}`]
                        .filter(Boolean)
                        .join('\n')}
                    />
                  </span>
                </p>
                {isDone ? <Badge word="done" tone="good" /> : leftOut && <Badge word="left out" tone="plain" />}
              </li>
            ))}
          </ul>
        </Section>
      ))}
    </>
  );
}

function Details({ plan }: Props) {
  const { path, etag, text, tasks, criteria, error, warnings } = plan;
  const [base, draft] = [useStored<string>(baseOf(plan)), useDraft(draftOf(plan))];
  // An editor that has been emptied stays open.
  const [isEmptied, setEmptied] = useState(false);
  const open = tasks.filter(({ isDone, leftOut }) => !isDone && !leftOut).length;
  const isTrial = open === 0 && criteria.length > 0;
  if (base && (draft || isEmptied)) return <Editor {...{ plan, base, setEmptied }} />;
  function edit() {
    store(baseOf(plan), etag);
    setDraft(draftOf(plan), text || '\n');
  }
  return (
    <>
      {!error && (
        <p class="quiet lead">
          {counted(tasks.length, 'task')}, {open === tasks.length ? 'all' : open || 'none'} open
        </p>
      )}
      <div class="buttons">
        {!error && (
          <Action
            kind="primary"
            subject={`Running ${path}`}
            question={
              isTrial ? `Have the criteria of ${path} tried?` : `Run ${path}, with ${counted(open, 'open task')}?`
            }
            run={(act) => act('runPlan', path, { ifMatch: etag }).then(() => go('/night'))}
          >
            {isTrial ? 'Try its criteria' : 'Run it'}
          </Action>
        )}
        <button type="button" onClick={edit}>
          Edit it
        </button>
      </div>
      {warnings.map((warning) => (
        <p key={warning} class="banner warn">
          <Words text={warning} />
        </p>
      ))}
      {error ? [<Problem key="error" {...error} />, <Quote key="text" isCode text={text} />] : <Outline plan={plan} />}
    </>
  );
}

export const Plan = ({ path }: { path: string }) => (
  <>
    <h1>
      <Spelt text={path} />
    </h1>
    <Await loaded={usePlan(path)}>{(plan) => <Details plan={plan} />}</Await>
  </>
);
