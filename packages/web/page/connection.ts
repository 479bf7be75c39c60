import type { ErrorView, Workspace } from '@multi-agent-mux/core';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { offered } from '../src/offered.js';

type Methods = Workspace & { [Name in keyof Workspace['loops'] as `loops.${Name}`]: Workspace['loops'][Name] };
export type Failure = Pick<ErrorView, 'message' | 'hint'>;

const retryMs = 1000;
/** The server answers sooner, so a longer silence is a lost connection. */
const patienceMs = 15_000;
/** Events come in bursts. */
const calmMs = 300;

/** The secret leaves the address at once, so that a copied link or the history does not give it away. */
export function takeSecret(): void {
  if (!/^#[0-9a-f]{32,}$/.test(location.hash)) return;
  localStorage.setItem('secret', location.hash.slice(1));
  history.replaceState(null, '', location.pathname);
}

async function request(path: string, options: RequestInit) {
  const headers = { authorization: `Bearer ${localStorage.getItem('secret')}`, 'content-type': 'application/json' };
  const { status, body } = await fetch(path, { ...options, headers })
    .then(async (response) => ({ status: response.status, body: await response.json() }))
    .catch(() => {
      throw { message: 'mam did not answer.', hint: 'Check that `mam web` runs, and look before you try again.' };
    });
  if (body.error) throw { ...body.error, status };
  return body;
}

/** Calls an operation of the workspace. It throws a `Failure`. */
export async function call<Name extends keyof typeof offered>(
  name: Name,
  ...args: Parameters<Methods[Name]>
): Promise<Awaited<ReturnType<Methods[Name]>>> {
  return (await request(`/api/${name}`, { method: 'POST', body: JSON.stringify(args) })).result;
}

const changes = new EventTarget();

/** Has every view read its data again. */
export const refresh = () => changes.dispatchEvent(new Event('change'));

export interface Link {
  state: 'connecting' | 'live' | 'lost' | 'locked';
  workspace: string;
}

/** Follows the event log, and keeps trying if the server is gone. */
export function useLink(): Link {
  const [link, setLink] = useState<Link>({ state: 'connecting', workspace: '' });
  useEffect(() => {
    async function follow(after: number | '') {
      const next = await request(`/api/changes?after=${after}`, { signal: AbortSignal.timeout(patienceMs) }).catch(
        ({ status }) => {
          setLink((last) => ({ ...last, state: status === 401 ? 'locked' : 'lost' }));
        },
      );
      if (next) setLink({ state: 'live', workspace: next.workspace });
      if (next) refresh();
      setTimeout(follow, next ? calmMs : retryMs, next?.seq ?? '');
    }
    void follow('');
  }, []);
  return link;
}

export interface Loaded<T> {
  data?: T;
  failure?: Failure;
}

/** Loads data for a view, anew when `key` changes, and unless it is final also after each change in the workspace. */
export function useData<T>(load: () => Promise<T>, key: unknown = '', { isFinal = false } = {}): Loaded<T> {
  const [loaded, setLoaded] = useState<Loaded<T>>({});
  const latest = useRef(load);
  latest.current = load;
  useEffect(() => {
    const gone = new AbortController();
    let [isLoading, isStale, isDone] = [false, false, false];
    async function reload() {
      isStale = isLoading;
      if (isLoading || isDone) return;
      isLoading = true;
      const next: Loaded<T> = await latest.current().then(
        (data) => ({ data }),
        (failure) => ({ failure }),
      );
      if (gone.signal.aborted) return;
      [isLoading, isDone] = [false, isFinal && !next.failure];
      // What was last known stays on the screen while the connection is lost.
      setLoaded((last) => (next.failure && !('status' in next.failure) ? { ...last, ...next } : next));
      if (isStale) void reload();
    }
    changes.addEventListener('change', reload, { signal: gone.signal });
    void reload();
    return () => gone.abort();
  }, [key, isFinal]);
  return loaded;
}
