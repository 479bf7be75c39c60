import type { LoopView } from '@multi-agent-mux/core';
import { call, useData } from './connection.js';
import { Diff } from './diff.js';
import { To } from './navigation.js';
import { Explanation } from './needs.js';
import { Await, Badge, Fold, LoopBadge, Quote, Words } from './parts.js';
import { Turns } from './sessions.js';
import { Steering } from './steering.js';
import { compact, safeUrl, sentence, visible } from './words.js';

type Round = LoopView['rounds'][number];

const maxLogLength = 200_000;

function Log({ id, round }: { id: string; round: number }) {
  const loaded = useData(() => call('loops.log', id, { round }), round, { isFinal: true });
  return (
    <Await loaded={loaded}>
      {({ text }) => (
        <>
          {text.length > maxLogLength && (
            <p>
              <Words text={`This is its end. \`mam loop log ${id} --round ${round}\` prints all of it.`} />
            </p>
          )}
          <Quote isCode text={text.slice(-maxLogLength)} />
        </>
      )}
    </Await>
  );
}

const verdictBadge = (hasPassed: boolean, word: string) => <Badge word={word} tone={hasPassed ? 'good' : 'bad'} />;

function RoundDetails({ loop: { id }, round: it, isLatest }: { loop: LoopView; round: Round; isLatest: boolean }) {
  const { round, report, objections, check, mergeCheck, verdicts, conflicts, remarks, tree, outcome } = it;
  const checked = mergeCheck ?? check;
  return (
    <Fold
      isOpen={isLatest}
      title={
        <>
          <b>Round {round}</b> <span class="quiet">{outcome?.replaceAll('-', ' ') ?? 'not over yet'}</span>
        </>
      }
    >
      {report && (
        <>
          <h3>The builder's report</h3>
          <Quote text={report} />
        </>
      )}
      {objections.length > 0 && (
        <>
          <h3>Sent back unchecked</h3>
          <Quote text={objections.join('\n')} />
        </>
      )}
      {checked && (
        <>
          <h3>
            The check{' '}
            {verdictBadge(checked.passed, checked.passed ? (check?.flaky ? 'passed, but flaky' : 'passed') : 'failed')}
          </h3>
          <Fold title="Its log">
            <Log {...{ id, round }} />
          </Fold>
        </>
      )}
      {verdicts.map(({ job, reviewer, verdict, findings }) => (
        <div key={job}>
          <h3>
            Review by {reviewer} {verdict && verdictBadge(verdict === 'pass', verdict)}
          </h3>
          {findings && <Quote text={findings} />}
        </div>
      ))}
      {conflicts.length > 0 && (
        <>
          <h3>Conflicts</h3>
          <Quote isCode text={conflicts.join('\n')} />
        </>
      )}
      {remarks.map(({ id: key, from, place, text, isCheck }) => (
        <div key={key}>
          <h3>On the pull request: {visible([from, place].filter(Boolean).join(', '))}</h3>
          <Quote isCode={isCheck} text={text} />
        </div>
      ))}
      {tree && !isLatest && (
        <Fold title="Its change">
          <Diff {...{ id, round, tree }} />
        </Fold>
      )}
    </Fold>
  );
}

function Facts({ loop }: { loop: LoopView }) {
  const { id, builder, reviewers, branch, base, commit, pullRequest, usage, after } = loop;
  const facts = {
    Loop: <code>{id}</code>,
    Team: `${builder} builds, ${reviewers.join(' and ') || 'nobody'} reviews`,
    Commit: commit && (
      <>
        <code>{commit.slice(0, 12)}</code> on {base}
      </>
    ),
    Branch: !commit && branch && (
      <>
        <code>{branch}</code> on {base}
      </>
    ),
    'Pull request': pullRequest && <a href={safeUrl(pullRequest.url)}>#{pullRequest.number}</a>,
    After:
      after.length > 0 &&
      after.map((other) => [
        <To key={other} href={`/loops/${other}`}>
          {other}
        </To>,
        ' ',
      ]),
    Tokens: usage.inputTokens !== null && compact(usage.inputTokens + (usage.outputTokens ?? 0)),
  };
  return (
    <dl class="facts">
      {Object.entries(facts).map(
        ([label, value]) =>
          value && (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

function Details({ loop }: { loop: LoopView }) {
  const { id, title, text, state, cause, reason, plan, notes, rounds, attempts } = loop;
  const latest = rounds.findLast(({ tree }) => tree);
  const sessions = [...new Set(attempts.flatMap(({ session }) => session ?? []))];
  function labelOf(name: string): string {
    const { seat, agent } = attempts.find(({ session }) => session === name) ?? {};
    return `${seat === 'plan' ? 'Planner' : seat === 'build' ? 'Builder' : 'Reviewer'}: ${agent} (${name})`;
  }
  const isOpen = state !== 'passed' && state !== 'cancelled';
  return (
    <>
      <header>
        <h1>{visible(title)}</h1>
        <LoopBadge loop={loop} />
      </header>
      <Facts loop={loop} />
      {isOpen && (
        <section class="card" aria-label="Steer it">
          {state === 'needs-person' && cause !== 'protected' ? (
            <Explanation loop={loop} />
          ) : (
            reason && (
              <p>
                <Words text={sentence(reason)} />
              </p>
            )
          )}
          <Steering loop={loop} />
        </section>
      )}
      {state === 'cancelled' && (
        <p>
          <Words text={sentence(reason ?? '')} />
        </p>
      )}
      {text.trim() !== title && (
        <section>
          <h2>The task</h2>
          <Quote text={text.startsWith(`${title}\n`) ? text.slice(title.length) : text} />
        </section>
      )}
      {notes.length > 0 && (
        <section>
          <h2>Notes</h2>
          <Quote text={notes.join('\n\n')} />
        </section>
      )}
      {plan && (
        <section>
          <h2>The plan</h2>
          <Quote text={plan} />
        </section>
      )}
      {rounds.length > 0 && (
        <section>
          <h2>Rounds</h2>
          {rounds.map((round) => (
            <RoundDetails key={round.round} {...{ loop, round }} isLatest={round === (latest ?? rounds[0])} />
          ))}
        </section>
      )}
      {sessions.length > 0 && (
        <section>
          <h2>Conversations</h2>
          {sessions.map((name) => (
            <Fold key={name} title={labelOf(name)}>
              <Turns name={name} count={100} />
            </Fold>
          ))}
        </section>
      )}
      {latest?.tree && (
        <section>
          <h2>The change</h2>
          <Diff id={id} round={latest.round} tree={latest.tree} />
        </section>
      )}
    </>
  );
}

export const Loop = ({ id }: { id: string }) => (
  <Await loaded={useData(() => call('loops.show', id), id)}>{(loop) => <Details loop={loop} />}</Await>
);
