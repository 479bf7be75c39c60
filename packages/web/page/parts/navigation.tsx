import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';

export function go(path: string): void {
  history.pushState(null, '', path);
  dispatchEvent(new PopStateEvent('popstate'));
  scrollTo(0, 0);
  document.querySelector('main')?.focus({ preventScroll: true });
}

export function usePath(): string {
  const [path, setPath] = useState(location.pathname);
  useEffect(() => addEventListener('popstate', () => setPath(location.pathname)), []);
  return path;
}

/** A link within the page. With a modifier key it opens a tab, as any link does. */
export function To({ href, ...rest }: JSX.IntrinsicElements['a'] & { href: string }) {
  function follow(event: MouseEvent) {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    go(href);
  }
  return <a href={href} onClick={follow} {...rest} />;
}
