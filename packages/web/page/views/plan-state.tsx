import type { LoopView, PlanView } from '@multi-agent-mux/core';
import { Badge, Fold, LoopBadge, LoopLink } from '../parts/layout.js';
import { To } from '../parts/navigation.js';
import { Quote, Spelt, Words } from '../parts/text.js';
import { counted, type Tone } from '../parts/words.js';

export const verdicts: Record<PlanView['criteria'][number]['state'], { word: string; tone: Tone }> = {
  met: { word: 'met', tone: 'good' },
  unmet: { word: 'not met', tone: 'bad' },
  open: { word: 'open', tone: 'plain' },
  manual: { word: 'for you to try', tone: 'warn' },
};

/** A goal may begin with the plan's heading. */
export function partsOfGoal(goal: string): { heading: string | undefined; text: string } {
  const [line = '', heading] = /^# (.*)/.exec(goal) ?? [];
  return { heading, text: goal.slice(line.length).trim() };
}

export const nextSteps = {
  unmet: 'Mend what is not met, or add a task for it, and run the plan again.',
  manual: 'Try it, tick its box in the plan, and run that again.',
};

export const addressOfPlan = (path: string) => `/plans/${encodeURIComponent(path)}`;

/** Tasks under the headings that tell them apart, in the order in which those first come. */
export function phasesOf<Task extends { headings: string[] }>(tasks: Task[]): [string, Task[]][] {
  const first = tasks.find(({ headings }) => headings.length > 0)?.headings ?? [];
  const own = first.findIndex((heading, at) => tasks.some(({ headings }) => (headings[at] ?? heading) !== heading));
  const nameOf = ({ headings }: Task) => headings.slice(own < 0 ? -1 : own).join(' › ') || 'Tasks';
  return [...new Set(tasks.map(nameOf))].map((name) => [name, tasks.filter((task) => nameOf(task) === name)]);
}

function Phase({ name, loops }: { name: string; loops: LoopView[] }) {
  const done = loops.filter(({ state, outcome }) => state === 'passed' && outcome !== 'reverted').length;
  const title = (
    <>
      <span class="name">
        <Spelt text={name} />
      </span>
      <span class="quiet tally">
        {done} of {loops.length}
        <progress aria-hidden="true" max={loops.length} value={done} />
      </span>
    </>
  );
  return (
    <Fold title={title}>
      <ul class="rows">
        {loops.map((loop) => (
          <li key={loop.id}>
            <LoopLink isEntry loop={loop} />
            <LoopBadge loop={loop} />
          </li>
        ))}
      </ul>
    </Fold>
  );
}

export function PlanState({ plan, loops, isEditable }: { plan: PlanView; loops: LoopView[]; isEditable: boolean }) {
  const { source, goal, state, criteria, findings, commit, acceptance, fixRounds } = plan;
  const ids = new Set(plan.loops);
  const own = loops.filter(({ id }) => ids.has(id));
  const tasks = own
    .filter(({ kind, state }) => kind === 'task' && state !== 'cancelled')
    .sort((a, b) => a.position - b.position);
  const fixes = own.filter(({ kind }) => kind === 'fix');
  // The other findings repeat a criterion.
  const waits = findings.slice(0, findings.length - (commit ? criteria.filter((it) => it.state !== 'met').length : 0));
  const { heading, text } = partsOfGoal(goal);
  const isManual = state === 'open' && waits.length === 0 && criteria.some((it) => it.state === 'manual');
  const next = state === 'unmet' ? nextSteps.unmet : isManual && nextSteps.manual;
  return (
    <article class={`card plan of-${verdicts[state].tone}`} aria-label={source}>
      <header>
        <h2>
          <Spelt text={heading ?? source} />
        </h2>
        <Badge {...verdicts[state]} />
      </header>
      {text && <Quote folds text={text} />}
      {waits.map((wait) => (
        <p key={wait}>
          <Words text={wait} />
        </p>
      ))}
      <div class="columns">
        <div>
          <h3>Done when</h3>
          <ul class="rows">
            {criteria.map(({ text, state: result, finding }) => (
              <li key={text}>
                <p>
                  <Words text={text} />
                </p>
                <Badge {...verdicts[result]} />
                {result !== 'met' && finding && <Quote folds text={finding} />}
              </li>
            ))}
          </ul>
          {commit && (
            <p class="quiet">
              <To href={`/loops/${acceptance}`}>Tried</To> on <code>{commit.slice(0, 8)}</code>
              {fixRounds > 0 && `, with ${counted(fixRounds, 'round')} of fixes`}.
            </p>
          )}
        </div>
        <div>
          <h3>Phases</h3>
          {phasesOf(tasks).map(([name, part]) => (
            <Phase key={name} name={name} loops={part} />
          ))}
          {fixes.length > 0 && <Phase name="Fixes" loops={fixes} />}
          {own.length < ids.size && (
            <p class="quiet">
              {counted(ids.size - own.length, own.length > 0 ? 'more task' : 'task')} ended before this run.
            </p>
          )}
        </div>
      </div>
      {next && <p>{next}</p>}
      {isEditable ? (
        <div class="buttons">
          <To class="button" href={addressOfPlan(source)}>
            Open <Spelt text={source} />
          </To>
        </div>
      ) : (
        heading && (
          <p class="quiet">
            From <Spelt text={source} />
          </p>
        )
      )}
    </article>
  );
}
