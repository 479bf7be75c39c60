import type { SessionView } from '@multi-agent-mux/core';
import { call, useData } from './connection.js';
import { To } from './navigation.js';
import { Action, Await, Badge, Empty, Fold, Problem, Quote, TextForm } from './parts.js';
import { visible, withoutColours } from './words.js';

function SessionBadge({ session: { status, activity, attention, limit } }: { session: SessionView }) {
  if (attention) return <Badge word="needs you" tone="bad" />;
  return <Badge word={limit ? 'at a limit' : (activity ?? status)} tone={activity === 'busy' ? 'busy' : 'quiet'} />;
}

/** The answer names this dialog, so it cannot reach one that has opened since. */
export function Dialog({
  name,
  dialog: { id, text, choices, doubt },
}: {
  name: string;
  dialog: NonNullable<SessionView['dialog']>;
}) {
  return (
    <>
      <Quote isCode text={text} />
      {doubt && (
        <Problem
          message={`mam cannot read it with certainty: ${doubt}.`}
          hint={`See to it with \`mam attach ${name}\`.`}
        />
      )}
      <div class="buttons choices">
        {choices.map(({ number, label }) => (
          <Action key={`${id}${number}`} run={() => call('answer', name, number, { dialog: id })}>
            {visible(label)}
          </Action>
        ))}
      </div>
    </>
  );
}

export function Turns({ name, count }: { name: string; count: number }) {
  return (
    <Await loaded={useData(() => call('turns', name, count), name)}>
      {(turns) =>
        turns.length === 0 ? (
          <Empty>Nothing has been said yet.</Empty>
        ) : (
          turns.map(({ role, text }, index) => (
            <div key={index} class={`turn ${role}`}>
              <b>{role === 'user' ? 'To the agent' : 'The agent'}</b>
              <Quote text={text} />
            </div>
          ))
        )
      }
    </Await>
  );
}

const Screen = ({ name }: { name: string }) => (
  <Await loaded={useData(() => call('screen', name), name)}>
    {(screen) => (
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls sideways, which the keyboard must be able to do
      <pre class="screen" tabIndex={0}>
        {withoutColours(screen)}
      </pre>
    )}
  </Await>
);

export function Session({ name }: { name: string }) {
  const loaded = useData(async () => {
    const session = await call('show', name);
    if (session.unread) await call('markRead', name);
    return session;
  }, name);
  return (
    <Await loaded={loaded}>
      {(session) => (
        <>
          <header>
            <h1>{name}</h1>
            <SessionBadge session={session} />
          </header>
          <p class="quiet">
            {visible(
              [session.agent, session.role, session.branch, session.queued > 0 && `${session.queued} queued`]
                .filter(Boolean)
                .join(' · '),
            )}{' '}
            {session.loop && <To href={`/loops/${session.loop}`}>Its loop</To>}
          </p>
          {session.dialog && (
            <section class="card" aria-label="Its dialog">
              <Dialog name={name} dialog={session.dialog} />
            </section>
          )}
          <section>
            <h2>Last turns</h2>
            <Turns name={name} count={6} />
          </section>
          {session.status === 'running' && (
            <>
              <TextForm isRequired label="A message" verb={() => 'Send'} send={(text) => call('send', name, text)} />
              <Fold title="Its screen">
                <Screen name={name} />
              </Fold>
            </>
          )}
          {session.status === 'stopped' && !session.loop && (
            <Action kind="primary" run={() => call('resume', [name])}>
              Resume it
            </Action>
          )}
        </>
      )}
    </Await>
  );
}

export const Sessions = () => (
  <>
    <h1>Sessions</h1>
    <Await loaded={useData(() => call('listActive'))}>
      {(sessions) =>
        sessions.length === 0 ? (
          <Empty>
            No session runs. A task starts its own, and <code>mam create</code> one for the day.
          </Empty>
        ) : (
          <ul class="rows">
            {sessions.map((session) => (
              <li key={session.name}>
                <span>
                  <To href={`/sessions/${session.name}`}>{session.name}</To> <SessionBadge session={session} />
                </span>
                <span class="quiet">
                  {visible([session.agent, session.jobTitle ?? session.role].filter(Boolean).join(' · '))}
                </span>
              </li>
            ))}
          </ul>
        )
      }
    </Await>
  </>
);
