import { useEffect, useState } from 'preact/hooks';

// What must outlast a reload is in the browser's storage, which its tabs share.

export const stored = <T>(name: string): T | undefined => JSON.parse(localStorage.getItem(name) ?? 'null') ?? undefined;

export function store(name: string, value: unknown): void {
  if (value === undefined) localStorage.removeItem(name);
  else localStorage.setItem(name, JSON.stringify(value));
  // The browser tells only the other tabs.
  dispatchEvent(new StorageEvent('storage', { key: name }));
}

export function useStored<T>(name: string): T | undefined {
  const [, redraw] = useState({});
  useEffect(() => {
    const gone = new AbortController();
    addEventListener('storage', ({ key }) => key === name && redraw({}), { signal: gone.signal });
    // It may have changed since it was drawn.
    redraw({});
    return () => gone.abort();
  }, [name]);
  return stored(name);
}
