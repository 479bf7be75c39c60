import type { Report as Data, LoopView } from '@multi-agent-mux/core';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { useData, usePlanFiles } from '../connection/queries.js';
import { Counts } from '../diff/file.js';
import { Await, Empty, Facts, LoopBadge, LoopLink, Section } from '../parts/layout.js';
import { To } from '../parts/navigation.js';
import { Reason } from '../parts/reason.js';
import { Quote, visible, Words } from '../parts/text.js';
import { clockTime, compact, counted, dollars, tokensOf } from '../parts/words.js';
import { Flags, FollowUps, ProofBadges, Undo } from './outcome.js';
import { PlanState } from './plan-state.js';

type Props = { loop: LoopView };

const pageSize = 30;

function Some({
  title,
  loops,
  isList,
  children,
}: {
  title: string;
  loops: LoopView[];
  isList?: boolean;
  children(loop: LoopView): ComponentChildren;
}) {
  const [shown, setShown] = useState(pageSize);
  if (loops.length === 0) return null;
  const items = loops.slice(0, shown).map(children);
  return (
    <Section title={title}>
      {isList ? <ul class="rows card">{items}</ul> : items}
      {loops.length > shown && (
        <button type="button" onClick={() => setShown(2 * shown)}>
          Show more of the other {loops.length - shown}
        </button>
      )}
    </Section>
  );
}

const Size = ({ loop: { size } }: Props) =>
  size && (
    <span>
      {counted(size.files, 'file')} <Counts {...size} />
    </span>
  );

const Flagged = ({ loop }: Props) => (
  <article class="card" aria-label={visible(loop.title)}>
    <h3 class="title">
      <LoopLink loop={loop} />
    </h3>
    <p class="meta">
      <Size loop={loop} />
      <ProofBadges loop={loop} />
    </p>
    <Flags loop={loop} />
    <div class="buttons">
      <To class="button" href={`/loops/${loop.id}`}>
        Read the change
      </To>
      {loop.outcome === 'merged' && <Undo loop={loop} />}
    </div>
  </article>
);

const Answer = ({ loop }: Props) => (
  <article class="card" aria-label={visible(loop.title)}>
    <h3 class="title">
      <LoopLink loop={loop} />
    </h3>
    <Quote folds text={loop.answer ?? ''} />
    {loop.verdicts.length > 0 && <p class="meta">{loop.verdicts.map(({ reviewer }) => `${reviewer} agrees. `)}</p>}
  </article>
);

function Passed({ loop }: Props) {
  const { round, usage, proof, verdicts } = loop;
  return (
    <li>
      <LoopLink isEntry loop={loop} />
      <p class="meta">
        {proof?.newTests === 'fail-without' && <ProofBadges loop={loop} />}
        {verdicts.length === 0 && <span>not reviewed</span>}
        {round > 1 && <span>{round} rounds</span>}
        <Size loop={loop} />
        {usage.cost !== null && <span>{dollars(usage.cost)}</span>}
      </p>
    </li>
  );
}

function Other({ loop, byId }: Props & { byId: Map<string, LoopView> }) {
  const { cause, needsYou, attempts } = loop;
  const question = cause === 'question' && attempts.findLast((it) => it.question)?.question;
  const reason =
    cause === 'dependency' && !needsYou ? 'After another task' : question ? `It asks: ${question}` : loop.reason;
  return (
    <li>
      <LoopLink isEntry loop={loop} />
      <LoopBadge loop={loop} />
      {reason && (
        <p class="quiet below">
          <Reason text={reason} known={byId} />
        </p>
      )}
    </li>
  );
}

const Cost = ({ models }: Pick<Data, 'models'>) => (
  <Section title="Cost">
    <ul class="rows card">
      {models.map(({ model, inputTokens, cachedTokens, outputTokens, cost }) => (
        <li key={model}>
          <p>{visible(model ?? 'An unknown model')}</p>
          <p class="meta">
            <span>
              {compact(inputTokens ?? 0)} in{cachedTokens ? ` (${compact(cachedTokens)} cached)` : ''}
            </span>
            <span>{compact(outputTokens ?? 0)} out</span>
            <b>{cost === null ? 'no price' : dollars(cost)}</b>
          </p>
        </li>
      ))}
    </ul>
    <p class="quiet">These are list prices, and not what a subscription pays.</p>
  </Section>
);

function Morning({ report: { since, loops, groups, plans, usage, models, run } }: { report: Data }) {
  const { data: files = [] } = usePlanFiles();
  const byId = new Map(loops.map((loop) => [loop.id, loop]));
  const of = (...names: (keyof typeof groups)[]) =>
    names.flatMap((name) => groups[name].map((id) => byId.get(id) as LoopView));
  const plain = (name: 'merged' | 'kept') => of(name).filter(({ flags }) => flags.length === 0);
  const priced = models.reduce((sum, { cost }) => sum + (cost ?? 0), 0);
  const withFollowUps = of('merged', 'kept', 'answered').filter(({ followUps }) => followUps.length > 0);
  const needy = groups.needy.length;
  const figures = {
    merged: groups.merged.length,
    // As in `mam report`, a group that is empty is left out.
    'worth a look': groups.flagged.length || null,
    answered: groups.answered.length || null,
    [needy === 1 ? 'task needs you' : 'tasks need you']: needy > 0 && <To href="/">{needy}</To>,
    'still open': groups.open.length || null,
    [`${priced > 0 ? `for ${compact(tokensOf(usage))} ` : ''}tokens`]:
      usage.inputTokens !== null &&
      (priced > 0 ? `${usage.cost === null ? '≥ ' : ''}${dollars(priced)}` : compact(tokensOf(usage))),
  };
  return (
    <>
      <p class="quiet lead">Since {clockTime(since)}</p>
      <Facts kind="figures" facts={figures} />
      {plans.map((plan) => (
        <PlanState key={plan.source} {...{ plan, loops }} isEditable={files.some(({ path }) => path === plan.source)} />
      ))}
      <Some title="Worth a look" loops={of('flagged')}>
        {(loop) => <Flagged key={loop.id} loop={loop} />}
      </Some>
      {run?.flakyFrom && (
        <p class="banner warn">
          <Words
            text={`The check is flaky. That ${run.flakyFrom.isCertain ? 'began with' : 'was so by'} \`${run.flakyFrom.commit.slice(0, 8)}\` ${run.flakyFrom.subject}`}
          />
        </p>
      )}
      <Some title="Answers" loops={of('answered')}>
        {(loop) => <Answer key={loop.id} loop={loop} />}
      </Some>
      {withFollowUps.length > 0 && (
        <Section title="Follow-ups">
          <FollowUps loops={withFollowUps} others={loops} />
        </Section>
      )}
      <Some isList title="Not done" loops={of('needy', 'open', 'reverted', 'cancelled')}>
        {(loop) => <Other key={loop.id} {...{ loop, byId }} />}
      </Some>
      <Some isList title="Merged" loops={plain('merged')}>
        {(loop) => <Passed key={loop.id} loop={loop} />}
      </Some>
      <Some isList title="Passed, but not merged here" loops={[...plain('kept'), ...of('elsewhere')]}>
        {(loop) => <Passed key={loop.id} loop={loop} />}
      </Some>
      {models.length > 0 && <Cost models={models} />}
    </>
  );
}

export const Report = () => (
  <>
    <h1>The report</h1>
    <Await loaded={useData(['report'], (read) => read('report'))}>
      {(report) =>
        report.loops.length + report.plans.length > 0 ? (
          <Morning report={report} />
        ) : (
          <Empty>
            <b>No task has run since {clockTime(report.since)}.</b>
            <To href="/add">Add a goal or a task</To>.
          </Empty>
        )
      }
    </Await>
  </>
);
