import { type JSX, render } from 'preact';
import { useEffect } from 'preact/hooks';
import { Add } from './add.js';
import { call, takeSecret, useData, useLink } from './connection.js';
import { Loop } from './loop.js';
import { To, usePath } from './navigation.js';
import { loadNeeds, Needs } from './needs.js';
import { Night } from './night.js';
import { Action, Problem } from './parts.js';
import { Session, Sessions } from './sessions.js';
import './style.css';

const standstills = {
  paused: 'The queue is paused.',
  halted: 'The queue has halted, because three tasks in a row stopped for one cause.',
};

function App() {
  const [path, link, needs] = [usePath(), useLink(), useData(loadNeeds)];
  const [, part = '', name = ''] = path.split('/');
  const count = (needs.data?.loops.length ?? 0) + (needs.data?.sessions.length ?? 0);
  const [place, standstill] = [link.workspace.split('/').at(-1), needs.data?.queue.standstill];
  useEffect(() => {
    document.title = `${count > 0 ? `(${count}) ` : ''}${place || 'mam'}`;
  }, [count, place]);
  const tabs = {
    '': <>Needs you {count > 0 && <b class="count">{count}</b>}</>,
    night: 'Night',
    sessions: 'Sessions',
    add: 'Add',
  };
  const views: Partial<Record<string, JSX.Element>> = {
    night: <Night />,
    add: <Add />,
    loops: <Loop key={name} id={name} />,
    sessions: name ? <Session key={name} name={name} /> : <Sessions />,
  };
  return (
    <>
      <nav aria-label="Views">
        <span class="place">{place || 'mam'}</span>
        {Object.entries(tabs).map(([tab, label]) => (
          <To key={tab} href={`/${tab}`} aria-current={tab === part ? 'page' : undefined}>
            {label}
          </To>
        ))}
      </nav>
      <main tabIndex={-1}>
        {link.state === 'lost' && (
          <div class="lost">
            <Problem
              message="The connection is lost, so this may be out of date."
              hint="The page catches up once `mam web` answers again."
            />
          </div>
        )}
        {link.state === 'locked' ? (
          <>
            <h1>Locked</h1>
            <Problem
              message="This browser does not have the secret, or that has been renewed."
              hint="Run `mam web`, and open the address that it prints."
            />
          </>
        ) : (
          <>
            {standstill && (
              <div class="card notice">
                {standstills[standstill]}{' '}
                <Action kind="primary" run={() => call('up')}>
                  Go on
                </Action>
              </div>
            )}
            {views[part] ?? <Needs loaded={needs} />}
          </>
        )}
      </main>
    </>
  );
}

takeSecret();
addEventListener('hashchange', takeSecret);
render(<App />, document.body);
