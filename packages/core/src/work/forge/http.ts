import { Octokit } from '@octokit/core';
import { paginateRest } from '@octokit/plugin-paginate-rest';
import { throttling } from '@octokit/plugin-throttling';
import { RequestError } from '@octokit/request-error';
import type { RequestInit } from 'undici';
import type { Clock } from '../../platform/clock.js';
import { messageOf } from '../../platform/errors.js';
import { fetchWith } from '../../platform/fetch.js';
import { clockTime } from '../../platform/times.js';
import type { Environment } from '../../platform/variables.js';
import { ForgeError } from './forge.js';

const Client = Octokit.plugin(paginateRest, throttling);

const timeoutMs = 60_000;
const maxCached = 2000;
/** GitHub asks for at least this after a limit that names no time. */
const limitPauseSeconds = 60;
const maxLogLength = 4 * 1024 * 1024;
const tokenHint = 'Check that the token is valid, and may write code, issues and pull requests there.';

export interface HttpSetup {
  /** Such as `https://api.github.com`. */
  root: string;
  headers: Record<string, string>;
  /** Whether to keep to GitHub's rules for the pace of requests. */
  isThrottled: boolean;
}

export type Query = Record<string, string | number>;
type Reply = Awaited<ReturnType<Octokit['request']>>;

/** One forge's API. Gitea's is modelled on GitHub's, so one client serves both. It makes no request while a rate limit lasts. */
export class Http {
  readonly #client: InstanceType<typeof Client>;
  readonly #host: string;
  readonly #clock: Clock;
  /** An answer that has not changed does not count against GitHub's limit. */
  readonly #cache = new Map<string, Reply>();
  #limit: ForgeError | undefined;

  constructor({ root, headers, isThrottled }: HttpSetup, env: Environment, clock: Clock) {
    const [send, { origin, host }] = [fetchWith(env), new URL(root)];
    this.#host = host;
    this.#clock = clock;
    // A link to the next page may name another host, which must not get the token.
    const fetch = (url: string, init: RequestInit) =>
      send(new URL(url.replace(/^\w+:\/\/[^/]+/, origin)), { ...init, signal: AbortSignal.timeout(timeoutMs) });
    // The loop does the waiting, so that it can say why and can be stopped.
    const onLimit = (seconds: number) => void this.#noteLimit(seconds);
    this.#client = new Client({
      ...{ baseUrl: root, userAgent: 'multi-agent-mux', request: { fetch } },
      throttle: { enabled: isThrottled as true, id: root, onRateLimit: onLimit, onSecondaryRateLimit: onLimit },
    });
    this.#client.hook.wrap('request', (request, options) => {
      const { method, url } = this.#client.request.endpoint.parse(options);
      const cached = method === 'GET' ? this.#cache.get(url) : undefined;
      Object.assign(options.headers, headers, cached && { 'if-none-match': cached.headers.etag });
      return this.#exchange(method, url, cached, async () => request(options));
    });
  }

  /** One page, with its headers. */
  page = (path: string, query: Query = {}): Promise<Reply> => this.#client.request(`GET ${path}`, query);

  get = async <T>(path: string): Promise<T> => (await this.page(path)).data;

  /** The items of every page, by GitHub's links. */
  list = <Item>(path: string, query: Query = {}) =>
    this.#client.paginate<Item>(`GET ${path}`, { ...query, per_page: 100 });

  send = async <T>(method: 'POST' | 'PUT' | 'PATCH' | 'DELETE', path: string, data?: object): Promise<T> =>
    (await this.#client.request(`${method} ${path}`, { data })).data;

  /** GraphQL reports an error in a reply with the status 200. A refusal is given the status 422 here. */
  graphql<T>(query: string, variables: Query): Promise<T> {
    return this.#client.graphql<T>(query, variables).catch((error) => {
      if (error instanceof ForgeError) throw error;
      const { type, message: said = messageOf(error) } = error.errors?.[0] ?? {};
      if (type === 'RATE_LIMITED') throw this.#noteLimit(limitPauseSeconds);
      const text = `${this.#host} has answered: ${said}`;
      throw type
        ? new ForgeError(text, tokenHint, { status: 422, said })
        : new ForgeError(text, 'Try again later.', { retryAt: this.#clock.now() });
    });
  }

  /** The end of a text of any size. The token is not sent on to another host. */
  async log(path: string): Promise<string> {
    const { data } = await this.#client.request(`GET ${path}`, { request: { parseSuccessResponseBody: false } });
    let text = '';
    try {
      for await (const piece of data?.pipeThrough(new TextDecoderStream()) ?? [])
        text = (text + piece).slice(-maxLogLength);
    } catch (error) {
      throw this.#unreachable(messageOf(error));
    }
    return text;
  }

  async #exchange(method: string, url: string, cached: Reply | undefined, ask: () => Promise<Reply>): Promise<Reply> {
    if (this.#isLimited()) throw this.#limit;
    let reply: Reply;
    try {
      reply = await ask();
    } catch (error) {
      // Paging changes the reply that it is given.
      if (cached && error instanceof RequestError && error.status === 304) return structuredClone(cached);
      throw this.#errorOf(error, `${method} ${new URL(url).pathname}`);
    }
    if (reply.data instanceof ReadableStream) return reply;
    // The client gives a body that was cut off as text, which paging would take for an empty list.
    if (typeof reply.data === 'string' && (method === 'GET' || reply.status === 201 || url.endsWith('/graphql')))
      throw this.#unreachable('its answer is incomplete, or no JSON');
    if (this.#cache.size >= maxCached) this.#cache.clear();
    if (method === 'GET' && reply.headers.etag) this.#cache.set(url, structuredClone(reply));
    return reply;
  }

  #isLimited = () => this.#clock.now() < (this.#limit?.retryAt ?? 0);

  #noteLimit(seconds: number): ForgeError {
    const retryAt = this.#clock.now() + Math.max(1, seconds) * 1000;
    const hint = `Try again after ${clockTime(retryAt)}.`;
    this.#limit = new ForgeError(`The rate limit of ${this.#host} is reached.`, hint, { retryAt });
    return this.#limit;
  }

  #unreachable = (why: string) =>
    new ForgeError(`${this.#host} cannot be reached: ${why}.`, 'Check the network.', { retryAt: this.#clock.now() });

  #errorOf(error: unknown, what: string): ForgeError {
    if (this.#isLimited()) return this.#limit as ForgeError;
    if (!(error instanceof RequestError) || !error.response) return this.#unreachable(messageOf(error));
    const { status, headers, data } = error.response;
    if (status === 429) return this.#noteLimit(Number(headers['retry-after']) || limitPauseSeconds);
    const { message, errors } = Object(data);
    const said = [message, errors?.[0]?.message].filter(Boolean).join(': ').replace(/\s+/g, ' ').slice(0, 500);
    const text = `${this.#host} has answered ${status} to ${what}${said && `: ${said}`}.`;
    if (status >= 500) return new ForgeError(text, 'Try again later.', { status, retryAt: this.#clock.now() });
    const wanted = status === 403 && headers['x-accepted-github-permissions'];
    return new ForgeError(text, wanted ? `Give the token the permission ${wanted}.` : tokenHint, { status, said });
  }
}
