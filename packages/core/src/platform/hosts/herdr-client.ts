import { connect } from 'node:net';
import * as z from 'zod';
import { systemClock } from '../clock.js';
import { Deadline } from '../deadline.js';
import { MamError, messageOf, systemCode } from '../errors.js';
import { parseJson } from '../files.js';
import { answerTimeoutMs } from './host.js';

const pane = z.object({
  pane_id: z.string(),
  terminal_id: z.string(),
  terminal_title: z.string().nullish(),
  label: z.string().nullish(),
  cwd: z.string().nullish(),
  scroll: z.object({ viewport_rows: z.number() }).nullish(),
  agent_session: z.object({ value: z.string() }).nullish(),
});
export type HerdrPane = z.infer<typeof pane>;

const foreground = z.object({ pid: z.number(), argv: z.array(z.string()).nullish() });
const ok = z.object({ type: z.literal('ok') });

/** The methods that mam calls, and the part of each result that it reads. */
const results = {
  ping: z.object({ version: z.string(), protocol: z.number() }),
  'workspace.list': z.object({ workspaces: z.array(z.object({ workspace_id: z.string(), label: z.string() })) }),
  'workspace.create': z.object({ tab: z.object({ tab_id: z.string() }) }),
  'layout.apply': z.object({ layout: z.object({ root: z.object({ pane_id: z.string() }) }) }),
  'pane.list': z.object({ panes: z.array(pane) }),
  'pane.get': z.object({ pane }),
  'pane.process_info': z.object({
    process_info: z.object({ shell_pid: z.number().nullish(), foreground_processes: z.array(foreground).nullish() }),
  }),
  'pane.read': z.object({ read: z.object({ text: z.string() }) }),
  'pane.send_input': ok,
  'pane.send_text': ok,
  'pane.send_keys': ok,
  'pane.close': ok,
  'server.stop': z.object({}),
};
const failure = z.object({ code: z.string(), message: z.string() });

type Method = keyof typeof results;
type Result<M extends Method> = z.infer<(typeof results)[M]>;

/** The answers that say that something is not there: no socket, no listener, or no such pane, tab or workspace. */
export type Absence = 'missing' | 'refused' | 'not-found';

function exchange(socket: string, request: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const connection = connect(socket).setEncoding('utf8');
    const timer = setTimeout(
      () => connection.destroy(new Error(`no answer in ${answerTimeoutMs / 1000} s`)),
      answerTimeoutMs,
    );
    let answer = '';
    connection.on('data', (chunk: string) => {
      answer += chunk;
      if (!chunk.includes('\n')) return;
      resolve(answer);
      connection.destroy();
    });
    connection.on('error', reject).on('close', () => {
      clearTimeout(timer);
      reject(new Error('it hung up'));
    });
    connection.write(`${request}\n`);
  });
}

const onlyReads = /^ping$|\.(list|get|read|process_info)$/;

/** A call usually takes 2 ms. */
const askAgainAfterMs = [8, 20];

/**
 * herdr sleeps for 100 ms if a request has not arrived by its first read, which hits every third call from Node.
 * So a request that changes nothing is sent again if its answer is late, and the first answer counts.
 */
async function exchangeQuickly(socket: string, request: string): Promise<string> {
  const timers: NodeJS.Timeout[] = [];
  try {
    return await new Promise((resolve, reject) => {
      exchange(socket, request).then(resolve, reject);
      for (const ms of askAgainAfterMs)
        timers.push(setTimeout(() => exchange(socket, request).then(resolve, () => {}), ms));
    });
  } finally {
    for (const timer of timers) clearTimeout(timer);
  }
}

/** Calls one herdr server, which takes one request per connection. */
export class HerdrClient {
  readonly socket: string;

  constructor(socket: string) {
    this.socket = socket;
  }

  /** A server that is stopping refuses or drops calls for a moment, and is then simply not there. */
  async call<M extends Method>(method: M, params: object = {}): Promise<Result<M> | Absence> {
    const patience = new Deadline(2);
    const isLeaving = onlyReads.test(method) ? /server_unavailable|hung up|ECONNRESET|EPIPE/ : /server_unavailable/;
    for (; ; await systemClock.sleep(20)) {
      try {
        return await this.#callOnce(method, params);
      } catch (error) {
        if (patience.passed || !isLeaving.test(messageOf(error))) throw error;
      }
    }
  }

  async #callOnce<M extends Method>(method: M, params: object): Promise<Result<M> | Absence> {
    let line: string;
    try {
      line = await (onlyReads.test(method) ? exchangeQuickly : exchange)(
        this.socket,
        JSON.stringify({ id: 'mam', method, params }),
      );
    } catch (error) {
      if (systemCode(error) === 'ENOENT') return 'missing';
      if (systemCode(error) === 'ECONNREFUSED') return 'refused';
      throw this.unreachable(messageOf(error));
    }
    const answer = parseJson<{ result: unknown; error: unknown }>(line);
    const error = failure.safeParse(answer?.error).data;
    if (error?.code.endsWith('not_found')) return 'not-found';
    if (error) throw this.unreachable(`${method} failed with ${error.code} (${error.message})`);
    const result = results[method].safeParse(answer?.result);
    if (!result.success) throw this.unreachable(`its answer to ${method} has an unknown form`);
    return result.data as Result<M>;
  }

  /** The result, or `undefined` if the server or the target is not there. */
  async find<M extends Method>(method: M, params?: object): Promise<Result<M> | undefined> {
    const result = await this.call(method, params);
    return typeof result === 'string' ? undefined : result;
  }

  unreachable(why: string): MamError {
    return new MamError(
      'host-unreachable',
      `herdr does not answer at ${this.socket}: ${why}.`,
      'Check that its server is not paused, and run this command outside any sandbox.',
    );
  }
}
