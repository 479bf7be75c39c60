import type { LoopView } from '@multi-agent-mux/core';
import { useState } from 'preact/hooks';
import { useLoop } from '../connection/queries.js';
import { followUpText } from '../diff/comment.js';
import { Diff } from '../diff/diff.js';
import { hasDraft, TextForm } from '../parts/controls.js';
import { Await, Facts, Fold, LoopBadge, Section } from '../parts/layout.js';
import { go, To } from '../parts/navigation.js';
import { LinkById, Reason } from '../parts/reason.js';
import { usePinned } from '../parts/settling.js';
import { Quote, Spelt } from '../parts/text.js';
import { clockTime, compact, dollars, isUnfinished, safeUrl, tokensOf } from '../parts/words.js';
import { awaitsApproval, LoopCard } from './loop-card.js';
import { Flags, FollowUps, ProofBadges, Undo } from './outcome.js';
import { addressOfPlan } from './plan-state.js';
import { RoundDetails } from './rounds.js';
import { Turns } from './sessions.js';

type Props = { loop: LoopView };

/** Each of them is read for its title. */
const namedAwaited = 20;

const Awaited = ({ loop: { after } }: Props) => (
  <Fold title={`The ${after.length === 1 ? 'task' : `${after.length} tasks`} before it`}>
    <ul class="rows">
      {after.slice(0, namedAwaited).map((id) => (
        <li key={id}>
          <LinkById isEntry id={id} />
        </li>
      ))}
    </ul>
    {after.length > namedAwaited && <p class="quiet">And {after.length - namedAwaited} more.</p>}
  </Fold>
);

function teamOf({ kind, planner, builder, reviewers }: LoopView): string {
  if (kind === 'acceptance') return `${reviewers[0] ?? builder} tries the criteria`;
  const maker = kind === 'plan' ? `${planner ?? builder} plans` : `${builder} builds`;
  return `${maker}, ${reviewers.join(' and ') || 'nobody'} review${reviewers.length > 1 ? '' : 's'}`;
}

/** It is a plan, an acceptance or an answer, which have no change and leave no branch. */
const hasOnlyWords = ({ kind, outcome }: LoopView) =>
  kind === 'plan' || kind === 'acceptance' || outcome === 'answered';

function LoopFacts({ loop }: Props) {
  const { id, state, branch, base, commit, pullRequest, usage, undoes, attempts } = loop;
  const facts = {
    Loop: <code>{id}</code>,
    Team: teamOf(loop),
    Commit: commit && [<code key="id">{commit.slice(0, 12)}</code>, ` on ${base}`],
    Branch: !commit &&
      !hasOnlyWords(loop) &&
      branch &&
      attempts.length > 0 && [<code key="name">{branch}</code>, ` on ${base}`],
    Priority: state === 'queued' && loop.priority !== 0 && loop.priority,
    'Pull request': pullRequest && <a href={safeUrl(pullRequest.url)}>#{pullRequest.number}</a>,
    Undoes: undoes && <LinkById id={undoes} />,
    Tokens: usage.inputTokens !== null && compact(tokensOf(usage)),
    Cost: usage.cost !== null && dollars(usage.cost),
  };
  return <Facts facts={facts} />;
}

/** What its agents have asked, and what it has been told, in that order. */
function Exchange({ loop: { attempts, revisions } }: Props) {
  const said = [
    ...attempts.flatMap(({ question: text, endedAt }) => (text ? { at: endedAt ?? '', text, role: 'assistant' } : [])),
    ...revisions.flatMap(({ kind, at, detail: text }) => (kind === 'note' ? { at, text, role: 'user' } : [])),
  ].sort((a, b) => a.at.localeCompare(b.at));
  if (!said.some(({ role }) => role === 'user')) return null;
  return (
    <Section title="Questions and notes">
      {said.map(({ at, text, role }) => (
        <div key={at} class={`turn ${role}`}>
          <b>{role === 'user' ? 'A note' : 'It asked'}</b> <span class="quiet">{clockTime(at)}</span>
          <Quote folds text={text} />
        </div>
      ))}
    </Section>
  );
}

/** What has come of it. */
function Result({ loop }: Props) {
  const { kind, state, answer, output, flags, proof, followUps } = loop;
  if (state !== 'passed') return null;
  if (kind === 'plan' && output)
    return (
      <p>
        <To class="button primary" href={addressOfPlan(output)}>
          Read the plan
        </To>
      </p>
    );
  return (
    <>
      {proof && !hasOnlyWords(loop) && (
        <p class="meta">
          <ProofBadges loop={loop} />
        </p>
      )}
      {answer && (
        <Section title={kind === 'acceptance' ? 'What was tried' : 'The answer'}>
          <Quote text={answer} />
        </Section>
      )}
      {flags.length > 0 && (
        <section class="card of-warn" aria-label="Worth a look">
          <h2>Worth a look</h2>
          <Flags loop={loop} />
        </section>
      )}
      {followUps.length > 0 && (
        <Section title="Follow-ups">
          <FollowUps loops={[loop]} />
        </Section>
      )}
    </>
  );
}

/** It has the draft of the loop's note, which may have been begun before the loop ended. */
const Afterwards = ({ loop }: Props) => (
  <section class="card" aria-label="Afterwards">
    <TextForm
      name={loop.id}
      subject={`A follow-up to "${loop.title}"`}
      label="Something more to do? It becomes a task of its own"
      verb="Queue a follow-up"
      isSecondary
      send={async (act, text, key) => go(`/loops/${(await act('loops.start', followUpText(loop, text), { key })).id}`)}
    >
      {loop.outcome === 'merged' && <Undo loop={loop} />}
    </TextForm>
  </section>
);

/** The diff stays as it is while it is being read. */
function Change({ loop }: { loop: LoopView & { change: NonNullable<LoopView['change']> } }) {
  const [{ from, tree, round }, setShown] = useState(loop.change);
  const isLatest = tree === loop.change.tree && from === loop.change.from;
  // The work of a cancelled loop may be no round's tree.
  const shown = { from, tree, round: loop.state === 'cancelled' && isLatest ? undefined : round };
  return (
    <Section title={round < loop.round ? `The change, as of round ${round}` : 'The change'}>
      {!isLatest && (
        <p class="banner warn">
          It has changed since.{' '}
          <button type="button" onClick={() => setShown(loop.change)}>
            Show it as it is now
          </button>
        </p>
      )}
      <Diff key={from + tree} {...{ loop, shown }} />
    </Section>
  );
}

function Details({ loop }: Props) {
  const { id, kind, title, text, reason, plan, rounds, attempts, change, after } = loop;
  const cards = usePinned(isUnfinished(loop) ? [loop] : [], ({ etag }) => etag).filter(
    ({ item, isGone }, index, all) => !isGone || item.needsYou || (hasDraft(id) && index === all.length - 2),
  );
  const workers = new Map(
    attempts.flatMap((attempt) => (attempt.session ? [[attempt.session, attempt] as const] : [])),
  );
  const isInCard = cards.some(({ item }) => awaitsApproval(item) && item.change.tree === change?.tree);
  return (
    <>
      <header>
        <h1>
          <Spelt text={title} />
        </h1>
        <LoopBadge loop={loop} />
      </header>
      <LoopFacts loop={loop} />
      {cards.map(({ key, item, isGone }) => (
        <LoopCard key={key} loop={item} isGone={isGone} />
      ))}
      {!isUnfinished(loop) && loop.outcome !== 'merged' && (
        <p>
          <Reason text={reason ?? ''} />
        </p>
      )}
      <Result loop={loop} />
      {text.trim() !== title && (
        <Section title={kind === 'acceptance' ? 'The criteria' : 'The task'}>
          <Quote folds text={text.startsWith(`${title}\n`) ? text.slice(title.length) : text} />
        </Section>
      )}
      {after.length > 0 && <Awaited loop={loop} />}
      <Exchange loop={loop} />
      {plan && (
        <Section title="The plan">
          <Quote folds text={plan} />
        </Section>
      )}
      {rounds.length > 0 && kind !== 'acceptance' && (
        <Section title="Rounds">
          {rounds.map((round) => (
            <RoundDetails key={round.round} {...{ loop, round }} />
          ))}
        </Section>
      )}
      {change && !isInCard && !hasOnlyWords(loop) && <Change loop={{ ...loop, change }} />}
      {!isUnfinished(loop) && kind !== 'plan' && <Afterwards loop={loop} />}
      {workers.size > 0 && (
        <Section title="Conversations">
          {[...workers].map(([name, { seat, agent }]) => (
            <Fold
              key={name}
              title={`${seat === 'plan' ? 'Planner' : seat === 'build' ? 'Builder' : 'Reviewer'}: ${agent} (${name})`}
            >
              <Turns name={name} count={100} />
            </Fold>
          ))}
        </Section>
      )}
    </>
  );
}

export const Loop = ({ id }: { id: string }) => <Await loaded={useLoop(id)}>{(loop) => <Details loop={loop} />}</Await>;
