import { QueryClientProvider } from '@tanstack/preact-query';
import { type JSX, render } from 'preact';
import { useEffect } from 'preact/hooks';
import { client, useLink } from './connection/queries.js';
import { takeSecret } from './connection/request.js';
import { Empty, Problem } from './parts/layout.js';
import { To, usePath } from './parts/navigation.js';
import { Notices } from './parts/notices.js';
import { Add } from './views/add.js';
import { Loop } from './views/loop.js';
import { Needs, useNeeds } from './views/needs.js';
import { Night } from './views/night.js';
import { Plan } from './views/plan.js';
import { Report } from './views/report.js';
import { Session, Sessions } from './views/sessions.js';
import './styles/base.css';
import './styles/parts.css';
import './styles/views.css';
import './styles/diff.css';

/** Each with the outline of its icon. */
const tabs = [
  ['', 'Needs you', 'M3 13l3-8h12l3 8v6H3zM3 13h5l1 3h6l1-3h5'],
  ['report', 'Report', 'M6 3h12v18H6zM9 8h6M9 12h6M9 16h3'],
  ['night', 'Night', 'M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5z'],
  ['sessions', 'Sessions', 'M3 5h18v14H3zM7 10l3 2-3 2M13 15h4'],
  ['add', 'Add', 'M12 5v14M5 12h14'],
];

function viewAt(part: string, name: string | undefined): JSX.Element {
  if (part === 'loops' && name) return <Loop key={name} id={name} />;
  if (part === 'plans' && name)
    return <Plan key={name} path={new URLSearchParams(`path=${name}`).get('path') as string} />;
  if (part === 'sessions') return name ? <Session key={name} name={name} /> : <Sessions />;
  const views = new Map(Object.entries({ '': <Needs />, report: <Report />, night: <Night />, add: <Add /> }));
  return (
    views.get(part) ?? (
      <>
        <h1>Not found</h1>
        <Empty>
          The page has nothing at this address. See <To href="/">what needs you</To>.
        </Empty>
      </>
    )
  );
}

function App() {
  const [path, { workspace, isLost, error }, needs] = [usePath(), useLink(), useNeeds()];
  const [, part = '', name] = path.split('/');
  const [count, place] = [needs.data?.needs.length ?? 0, workspace.split('/').at(-1) || 'mam'];
  useEffect(() => {
    document.title = `${count > 0 ? `(${count}) ` : ''}${place}`;
  }, [count, place]);
  return (
    <>
      <nav aria-label="Views">
        <span class="place">
          <img src="/icon.svg" alt="" />
          {place}
        </span>
        {tabs.map(([tab, label, icon]) => (
          <To key={tab} href={`/${tab}`} aria-current={tab === part ? 'page' : undefined}>
            <svg viewBox="0 0 24 24" aria-hidden="true">
              <path d={icon} />
            </svg>
            {label}
            {tab === '' && count > 0 && <b class="count">{count}</b>}
          </To>
        ))}
      </nav>
      <main tabIndex={-1}>
        {error?.status === 401 ? (
          <>
            <h1>Locked</h1>
            <Problem
              message="This browser does not have the secret, or that has been renewed."
              hint="Run `mam web`, and open the address that it prints."
            />
          </>
        ) : (
          viewAt(part, name)
        )}
      </main>
      <Notices isLost={isLost || (error !== null && error.status !== 401)} />
    </>
  );
}

takeSecret();
addEventListener('hashchange', takeSecret);
render(
  <QueryClientProvider client={client}>
    <App />
  </QueryClientProvider>,
  document.body,
);
