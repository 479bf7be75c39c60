import type { LoopView } from '@multi-agent-mux/core';
import { useData } from '../connection/queries.js';
import { Diff } from '../diff/diff.js';
import { Await, Badge, Fold } from '../parts/layout.js';
import { Quote, Spelt, Words } from '../parts/text.js';

type Round = LoopView['rounds'][number];

const maxLogLength = 200_000;

function LogText({ id, round }: { id: string; round: Round }) {
  const { round: number, check, mergeCheck } = round;
  // The log grows only with another check.
  const key = ['log', id, number, check, mergeCheck];
  return (
    <Await loaded={useData(key, (read) => read('loops.log', id, { round: number }), { isFinal: true })}>
      {({ text }) => (
        <>
          {text.length > maxLogLength && (
            <p>
              <Words text={`This is its end. \`mam loop log ${id} --round ${number}\` prints all of it.`} />
            </p>
          )}
          <Quote isCode text={text.slice(-maxLogLength)} />
        </>
      )}
    </Await>
  );
}

export const Log = (props: { id: string; round: Round }) => (
  <Fold title="Its log">
    <LogText {...props} />
  </Fold>
);

const verdictBadge = (hasPassed: boolean, word = hasPassed ? 'passed' : 'failed') => (
  <Badge word={word} tone={hasPassed ? 'good' : 'bad'} />
);

export function RoundDetails({ loop, round: it }: { loop: LoopView; round: Round }) {
  const { round, report, objections, check, mergeCheck, verdicts, conflicts, remarks, tree, outcome } = it;
  const checked = mergeCheck ?? check;
  const ending = outcome?.replaceAll('-', ' ') ?? (loop.state === 'cancelled' ? 'cancelled' : 'not over yet');
  return (
    <Fold
      isOpen={round === Math.max(1, loop.rounds.findLastIndex(({ report }) => report) + 1)}
      title={
        <span>
          <b>Round {round}</b> <span class="quiet">{ending}</span>
        </span>
      }
    >
      {report && report !== loop.answer && (
        <>
          <h3>The builder's report</h3>
          <Quote folds text={report} />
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
            The check {verdictBadge(checked.passed, checked.passed && check?.flaky ? 'passed, but flaky' : undefined)}
          </h3>
          {checked.failingLines && <Quote isCode text={checked.failingLines} />}
          <Log id={loop.id} round={it} />
        </>
      )}
      {verdicts.map(({ job, reviewer, verdict, findings }) => (
        <div key={job}>
          <h3>
            Review by {reviewer} {verdict && verdictBadge(verdict === 'pass')}
          </h3>
          {findings && <Quote folds text={findings} />}
        </div>
      ))}
      {conflicts.length > 0 && (
        <>
          <h3>Conflicts</h3>
          <Quote isCode text={conflicts.join('\n')} />
        </>
      )}
      {remarks.map(({ id, from, place, text, isCheck }) => (
        <div key={id}>
          <h3>
            On the pull request: <Spelt text={[from, place].filter(Boolean).join(', ')} />
          </h3>
          <Quote folds isCode={isCheck} text={text} />
        </div>
      ))}
      {tree && tree !== loop.change?.tree && (
        <Fold title="Its change">
          <Diff key={tree} loop={loop} shown={{ round, tree }} />
        </Fold>
      )}
      {!report && !tree && <p class="quiet">The builder has not reported.</p>}
    </Fold>
  );
}
