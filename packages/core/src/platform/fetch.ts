import { EnvHttpProxyAgent, fetch, type RequestInit } from 'undici';
import type { Environment } from './variables.js';

/** A `fetch` that goes through the proxy of these variables, which Node's own ignores. It is large, so load it on demand. */
export function fetchWith(env: Environment) {
  const variable = (name: string) => env[name] ?? env[name.toUpperCase()] ?? '';
  const dispatcher = new EnvHttpProxyAgent({
    httpProxy: variable('http_proxy'),
    httpsProxy: variable('https_proxy'),
    noProxy: variable('no_proxy'),
  });
  return (url: URL, options: RequestInit) => fetch(url, { ...options, dispatcher });
}
