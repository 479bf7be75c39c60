import type { LoopView, SessionView } from '@multi-agent-mux/core';
import { useState } from 'preact/hooks';
import { call, type Loaded } from './connection.js';
import { Diff } from './diff.js';
import { To } from './navigation.js';
import { Action, Await, Badge, Empty, Quote, Words } from './parts.js';
import { Dialog } from './sessions.js';
import { Steering } from './steering.js';
import { counted, safeUrl, sentence, visible } from './words.js';

const pageSize = 10;
const failingLines = 12;

/** Why a loop has stopped, in the words of whoever stopped it. */
export function Explanation({ loop }: { loop: LoopView }) {
  const { id, cause, reason, rounds, round, tree } = loop;
  const judged = rounds.findLast(({ outcome }) => outcome !== 'unchanged');
  const failed = [judged?.mergeCheck, judged?.check].find((check) => check && !check.passed);
  const report = rounds.findLast((it) => it.report)?.report;
  if (cause === 'question' || cause === 'failed') return <Quote text={(reason ?? '').replace(/^\S+ asks: /, '')} />;
  return (
    <>
      <p>
        <Words text={sentence(reason ?? '')} />
      </p>
      {cause === 'protected' && tree && <Diff {...{ id, round, tree }} />}
      {cause !== 'protected' && report && <Quote text={`The builder says: ${report}`} />}
      {failed && (
        <Quote
          isCode
          text={failed.output.split('\n').slice(-failingLines).join('\n') || `The check ${failed.ending}.`}
        />
      )}
      {judged?.verdicts.map(
        ({ job, reviewer, verdict, findings }) =>
          verdict === 'fail' && <Quote key={job} text={`${reviewer}: ${findings}`} />,
      )}
    </>
  );
}

const kinds: Partial<Record<string, string>> = {
  question: 'a question',
  protected: 'a protected change',
  'pull-request': 'a pull request',
};

function LoopCard({ loop }: { loop: LoopView }) {
  const { id, title, state, cause, pullRequest } = loop;
  return (
    <article class="card" aria-labelledby={id}>
      <header>
        <h2 id={id}>
          <To href={`/loops/${id}`}>{visible(title)}</To>
        </h2>
        <Badge word={kinds[cause ?? ''] ?? (state === 'running' ? 'waiting' : 'set aside')} tone="bad" />
      </header>
      {state === 'running' ? (
        <p>
          <Words text={sentence(loop.reason ?? '')} />
        </p>
      ) : (
        <Explanation loop={loop} />
      )}
      {pullRequest && (
        <p>
          <a href={safeUrl(pullRequest.url)}>Pull request #{pullRequest.number}</a>
        </p>
      )}
      {(state !== 'running' || cause === 'base') && <Steering loop={loop} />}
    </article>
  );
}

function SessionCard({ session }: { session: SessionView }) {
  const { name, attention, dialog, status } = session;
  return (
    <article class="card" aria-label={name}>
      <header>
        <h2>
          <To href={`/sessions/${name}`}>{name}</To>
        </h2>
        <Badge word={dialog ? 'a dialog' : (attention?.reason ?? '')} tone="bad" />
      </header>
      {dialog ? <Dialog name={name} dialog={dialog} /> : <Quote text={attention?.detail ?? ''} />}
      {status === 'stopped' && (
        <Action kind="primary" run={() => call('resume', [name])}>
          Resume it
        </Action>
      )}
    </article>
  );
}

export async function loadNeeds() {
  const [loops, sessions, queue] = await Promise.all([
    call('loops.list', { last: 0, next: 0 }),
    call('listActive'),
    call('loops.queue'),
  ]);
  const isQuick = ({ cause }: LoopView) => Number(cause === 'question' || cause === 'protected');
  return {
    queue,
    loops: loops.filter(({ needsYou }) => needsYou).sort((a, b) => isQuick(b) - isQuick(a)),
    // A loop speaks for itself.
    sessions: sessions.filter(({ attention }) => attention && attention.reason !== 'loop'),
  };
}

export function Needs({ loaded }: { loaded: Loaded<Awaited<ReturnType<typeof loadNeeds>>> }) {
  const [shown, setShown] = useState(pageSize);
  return (
    <>
      <h1>Needs you</h1>
      <Await loaded={loaded}>
        {({ loops, sessions, queue }) => (
          <>
            {sessions.map((session) => (
              <SessionCard key={session.name} session={session} />
            ))}
            {loops.slice(0, shown).map((loop) => (
              <LoopCard key={loop.id} loop={loop} />
            ))}
            {loops.length > shown && (
              <button type="button" onClick={() => setShown(shown + pageSize)}>
                Show more of the other {loops.length - shown}
              </button>
            )}
            {loops.length + sessions.length === 0 && (
              <Empty>
                Nothing needs you.{' '}
                {queue.running + queue.queued > 0 && `${counted(queue.running + queue.queued, 'task')} still open. `}
                See <To href="/night">the night</To>, or <To href="/add">add a task</To>.
              </Empty>
            )}
          </>
        )}
      </Await>
    </>
  );
}
