import type { SessionView } from '@multi-agent-mux/core';
import { useEffect, useRef } from 'preact/hooks';
import { useData } from '../connection/queries.js';
import { TextForm } from '../parts/controls.js';
import { Await, Badge, Empty, Fold, Section } from '../parts/layout.js';
import { To } from '../parts/navigation.js';
import { usePinned } from '../parts/settling.js';
import { Quote, Spelt, withoutColours } from '../parts/text.js';
import { clockTime } from '../parts/words.js';
import { idOfNeed, Resume, SessionCard } from './session-card.js';

type Props = { session: SessionView };

function SessionBadge({ session: { status, activity, attention, limit } }: Props) {
  if (attention) return <Badge word="needs you" tone="bad" />;
  if (limit) return <Badge word={`at a limit${limit.until ? ` until ${clockTime(limit.until)}` : ''}`} tone="warn" />;
  return <Badge word={activity ?? status} tone={activity === 'busy' ? 'busy' : 'plain'} />;
}

export const Turns = ({ name, count }: { name: string; count: number }) => (
  <Await loaded={useData(['turns', name, count], (read) => read('turns', name, count))}>
    {(turns) =>
      turns.length === 0 ? (
        <p class="quiet">Nothing has been said yet.</p>
      ) : (
        turns.map(({ role, text }, index) => (
          <div key={`${index}${text.length}`} class={`turn ${role}`}>
            <b>{role === 'user' ? 'To the agent' : 'The agent'}</b>
            <Quote folds text={text} />
          </div>
        ))
      )
    }
  </Await>
);

const Screen = ({ name }: { name: string }) => (
  <Await loaded={useData(['screen', name], (read) => read('screen', name))}>
    {(screen) => (
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls sideways, which the keyboard must be able to do
      <pre class="screen" tabIndex={0}>
        <Spelt text={withoutColours(screen)} />
      </pre>
    )}
  </Await>
);

/** A new dialog is brought onto the screen, wherever the reader is. */
function Dialogs({ session }: Props) {
  const [dialogs, element] = [usePinned(session.dialog ? [session] : [], idOfNeed), useRef<HTMLDivElement>(null)];
  useEffect(() => {
    if (dialogs.length > 0) element.current?.lastElementChild?.scrollIntoView({ block: 'nearest' });
  }, [dialogs.length]);
  return (
    <div ref={element}>
      {dialogs.map(({ key, item, isGone }) => (
        <SessionCard key={key} session={item} isGone={isGone} />
      ))}
    </div>
  );
}

function Details({ session }: Props) {
  const { name, agent, role, branch, queued, loop, status } = session;
  return (
    <>
      <header>
        <h1>{name}</h1>
        <SessionBadge session={session} />
      </header>
      <p class="quiet lead">
        <Spelt text={[agent, role, branch, queued > 0 && `${queued} queued`].filter(Boolean).join(' · ')} />{' '}
        {loop && <To href={`/loops/${loop}`}>Its loop</To>}
      </p>
      <Dialogs session={session} />
      <Section title="Last turns">
        <Turns name={name} count={6} />
      </Section>
      {status === 'running' && (
        <>
          <TextForm
            name={`session ${name}`}
            subject={`Your message to ${name}`}
            label="A message"
            verb="Send"
            send={(act, text, key) => act('send', name, text, { key })}
          />
          <Fold title="Its screen">
            <Screen name={name} />
          </Fold>
        </>
      )}
      {status === 'stopped' && !loop && <Resume session={session} />}
    </>
  );
}

export function Session({ name }: { name: string }) {
  const loaded = useData(['session', name], async (read) => {
    const session = await read('show', name);
    if (session.unread) await read('markRead', name);
    return session;
  });
  return <Await loaded={loaded}>{(session) => <Details session={session} />}</Await>;
}

/** A worker's name is only its loop's id, and between two jobs nothing else says what it is for. */
const useSessions = () =>
  useData(['sessions'], async (read) => {
    const sessions = await read('listActive');
    const loops = sessions.some(({ loop }) => loop) ? await read('loops.list', { last: 0, next: 0 }) : [];
    return sessions.map((it) => ({ ...it, task: loops.find(({ id }) => id === it.loop)?.title }));
  });

export const Sessions = () => (
  <>
    <h1>Sessions</h1>
    <Await loaded={useSessions()}>
      {(sessions) =>
        sessions.length === 0 ? (
          <Empty>
            <b>No session runs.</b>A task starts its own, and <code>mam create</code> one for the day.
          </Empty>
        ) : (
          <ul class="rows card">
            {sessions.map((session) => (
              <li key={session.name}>
                <div>
                  <To class="entry" href={`/sessions/${session.name}`}>
                    {session.name}
                  </To>
                  <p class="quiet">
                    <Spelt
                      text={[session.agent, session.jobTitle ?? session.task ?? session.role]
                        .filter(Boolean)
                        .join(' · ')}
                    />
                  </p>
                </div>
                <SessionBadge session={session} />
              </li>
            ))}
          </ul>
        )
      }
    </Await>
  </>
);
