import type { Response } from 'undici';
import type { Clock } from '../../platform/clock.js';
import { messageOf } from '../../platform/errors.js';
import { fetchWith } from '../../platform/fetch.js';
import { parseJson } from '../../platform/files.js';
import { clockTime } from '../../platform/times.js';
import type { Environment } from '../../platform/variables.js';
import { ForgeError } from './forge.js';

const timeoutMs = 60_000;
const maxCached = 2000;
/** GitHub asks for at least this after a limit that names no time. */
const limitPauseMs = 60_000;
const maxLogLength = 4 * 1024 * 1024;

export interface HttpSetup {
  /** Such as `https://api.github.com`. */
  root: string;
  headers: Record<string, string>;
  /** The parameter that sets the size of a page, and its largest value. */
  paging: [name: string, size: number];
  /** The least time between two requests that write. */
  writePauseMs: number;
}

interface Reply<T> {
  data: T;
  /** The query of the next page, and the number of items on all pages, if the forge gives them. */
  next?: string;
  total?: number;
  etag?: string;
}

type Query = Record<string, string | number>;

/** One forge's API. It makes one request at a time, and none while a rate limit lasts. */
export class Http {
  readonly #setup: HttpSetup;
  readonly #clock: Clock;
  readonly #fetch: ReturnType<typeof fetchWith>;
  /** An answer that has not changed does not count against GitHub's limit. */
  readonly #cache = new Map<string, Reply<unknown>>();
  #queue: Promise<unknown> = Promise.resolve();
  #limit: ForgeError | undefined;
  #wroteAt = Number.NEGATIVE_INFINITY;

  constructor(setup: HttpSetup, env: Environment, clock: Clock) {
    this.#setup = setup;
    this.#clock = clock;
    this.#fetch = fetchWith(env);
  }

  async get<T>(path: string): Promise<T> {
    return (await this.#json<T>('GET', path)).data;
  }

  async send<T>(method: 'POST' | 'PUT' | 'PATCH' | 'DELETE', path: string, body?: object): Promise<T> {
    return (await this.#json<T>(method, path, body)).data;
  }

  /** The items of every page. `field` names their list, if a page is not that list itself. */
  async list<Item>(path: string, query: Query = {}, field?: string): Promise<Item[]> {
    const [sizeName, size] = this.#setup.paging;
    const queryOf = (page: number) =>
      `?${new URLSearchParams(Object.entries({ ...query, [sizeName]: size, page }).map(([name, value]) => [name, `${value}`] as [string, string]))}`;
    const items: Item[] = [];
    let before = '';
    for (let page = 1, search: string | undefined = queryOf(1); search; page++) {
      const { data, next, total = 0 }: Reply<unknown> = await this.#json('GET', path + search);
      const found: Item[] = (field ? Object(data)[field] : data) ?? [];
      // Some of Gitea's lists have no pages, and give everything each time.
      if (found.length === 0 || JSON.stringify(found[0]) === before) break;
      before = JSON.stringify(found[0]);
      items.push(...found);
      search = next ?? (found.length === size || items.length < total ? queryOf(page + 1) : undefined);
    }
    return items;
  }

  /** The end of a text of any size. The token is not sent on to another host. */
  log(path: string): Promise<string> {
    return this.#request('GET', path, {}, async ({ body }) => {
      let text = '';
      for await (const piece of body?.pipeThrough(new TextDecoderStream()) ?? [])
        text = (text + piece).slice(-maxLogLength);
      return text;
    });
  }

  #json<T>(method: string, path: string, body?: object): Promise<Reply<T>> {
    const cached = method === 'GET' ? (this.#cache.get(path) as Reply<T> | undefined) : undefined;
    return this.#request(method, path, { body, etag: cached?.etag }, async (response) => {
      if (response.status === 304 && cached) return cached;
      const header = (name: string) => response.headers.get(name) ?? undefined;
      const reply = {
        data: JSON.parse((await response.text()) || 'null'),
        // Only the query is taken, so that the token goes to no other address.
        next: /<[^>?]*(\?[^>]*)>; *rel="next"/.exec(header('link') ?? '')?.[1],
        total: Number(header('x-total-count') ?? 0),
        etag: header('etag'),
      };
      if (this.#cache.size >= maxCached) this.#cache.clear();
      if (method === 'GET' && reply.etag) this.#cache.set(path, reply);
      return reply;
    });
  }

  #request<T>(
    method: string,
    path: string,
    { body, etag }: { body?: object; etag?: string },
    read: (response: Response) => Promise<T>,
  ): Promise<T> {
    const { root, headers, writePauseMs } = this.#setup;
    const ask = async () => {
      if (this.#limit && this.#clock.now() < (this.#limit.retryAt as number)) throw this.#limit;
      if (method !== 'GET') {
        await this.#clock.sleep(Math.max(0, this.#wroteAt + writePauseMs - this.#clock.elapsed()));
        this.#wroteAt = this.#clock.elapsed();
      }
      try {
        const response = await this.#fetch(new URL(`.${path}`, `${root}/`), {
          method,
          headers: {
            'user-agent': 'multi-agent-mux',
            ...headers,
            ...(body && { 'content-type': 'application/json' }),
            ...(etag && { 'if-none-match': etag }),
          },
          body: body && JSON.stringify(body),
          signal: AbortSignal.timeout(timeoutMs),
        });
        if (response.status >= 400) throw await this.#errorOf(response, `${method} ${path.split('?')[0]}`);
        return await read(response);
      } catch (error) {
        if (error instanceof ForgeError) throw error;
        const why = messageOf((error as Error).cause ?? error);
        throw new ForgeError(`${new URL(root).host} cannot be reached: ${why}.`, 'Check the network.', {
          retryAt: this.#clock.now(),
        });
      }
    };
    const answer = this.#queue.then(ask);
    this.#queue = answer.catch(() => undefined);
    return answer;
  }

  async #errorOf(response: Response, what: string): Promise<ForgeError> {
    const { status, headers } = response;
    const [host, now] = [new URL(this.#setup.root).host, this.#clock.now()];
    const { message = '', errors } =
      parseJson<{ message: string; errors: { message: string }[] }>(await response.text()) ?? {};
    const said = [message, Array.isArray(errors) && errors[0]?.message]
      .filter(Boolean)
      .join(': ')
      .replace(/\s+/g, ' ')
      .slice(0, 500);
    const [seconds, isSpent] = [Number(headers.get('retry-after')), headers.get('x-ratelimit-remaining') === '0'];
    if (status === 429 || (status === 403 && (seconds > 0 || isSpent || /rate limit/i.test(said)))) {
      const reset = isSpent ? Number(headers.get('x-ratelimit-reset')) * 1000 : 0;
      const retryAt = seconds > 0 ? now + seconds * 1000 : Math.max(reset, now + limitPauseMs);
      this.#limit = new ForgeError(`The rate limit of ${host} is reached.`, `Try again after ${clockTime(retryAt)}.`, {
        status,
        retryAt,
      });
      return this.#limit;
    }
    const text = `${host} has answered ${status} to ${what}${said && `: ${said}`}.`;
    return status >= 500
      ? new ForgeError(text, 'Try again later.', { status, retryAt: now })
      : new ForgeError(text, 'Check that the token is valid, and may write code, issues and pull requests there.', {
          status,
          said,
        });
  }
}
