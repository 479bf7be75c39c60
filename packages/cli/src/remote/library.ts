import { EventEmitter, on } from 'node:events';
import { createInterface } from 'node:readline';
import type { Workspace } from '@multi-agent-mux/core';
import { MamError, operationsByName } from '@multi-agent-mux/core';
import type { Connection } from './connection.js';
import { connect, connectionLost, findRemote, patienceSeconds } from './connection.js';
import type { Answer } from './protocol.js';
import { asLine } from './protocol.js';

/** The part of a workspace that also works on another machine. */
export type Team = Omit<
  Workspace,
  'root' | 'hold' | 'conversation' | 'attachment' | 'showNeedy' | 'streamDiff' | 'doctor' | 'page' | 'servePage'
>;

/** Calls the library of the mam on another machine, over one connection that is made again once it has been lost. */
class RemoteLibrary {
  readonly #address: string;
  #link: Promise<{ connection: Connection; answers: EventEmitter }> | undefined;
  #abandon = new AbortController();
  #lastId = 0;

  constructor(address: string) {
    this.#address = address;
  }

  async #open() {
    const remote = await findRemote(this.#address);
    const connection = await connect(remote, { signal: this.#abandon.signal });
    const answers = new EventEmitter().setMaxListeners(0).on('error', () => {});
    connection.ssh.stderr.resume();
    connection.ssh.stdin.write(asLine({ path: remote.path }));
    createInterface({ input: connection.ssh.stdout }).on('line', (line) => {
      try {
        const answer: Answer = JSON.parse(line);
        answers.emit(`${answer.id}`, answer);
      } catch {
        connection.ssh.kill('SIGKILL');
      }
    });
    void connection.ended.then(() => {
      this.#link = undefined;
      answers.emit('error', connectionLost(remote));
    });
    return { connection, answers };
  }

  /** With `seconds`, a longer silence counts as a lost connection. */
  async *ask(method: string, args: unknown[], seconds?: number): AsyncGenerator<unknown> {
    this.#link ??= this.#open().catch((error) => {
      this.#link = undefined;
      throw error;
    });
    const { connection, answers } = await this.#link;
    const id = ++this.#lastId;
    const timer = seconds === undefined ? undefined : setTimeout(() => connection.ssh.kill('SIGKILL'), seconds * 1000);
    try {
      connection.ssh.stdin.write(asLine({ id, method, args }));
      for await (const [{ item, result, error }] of on(answers, `${id}`) as AsyncIterable<[Answer]>) {
        timer?.refresh();
        if (error) throw new MamError(error.code, error.message, error.hint);
        yield item ?? result;
      }
    } finally {
      clearTimeout(timer);
    }
  }

  close(): void {
    this.#abandon.abort();
  }
}

/** The far side sends the sessions at least every five seconds. */
const limitedCalls = ['list', 'follow'];

export function openRemoteTeam(address: string): Team {
  const library = new RemoteLibrary(address);
  const stream = (method: string, args: unknown[] = []) =>
    library.ask(method, args, limitedCalls.includes(method) ? patienceSeconds + 5 : undefined);
  const call = async (method: string, args: unknown[]) => {
    for await (const result of stream(method, args)) return result;
  };
  const team: Record<string, unknown> = { jobs: {}, loops: {}, close: () => library.close() };
  for (const [name, { isLocal, isStream }] of operationsByName) {
    const [method = '', group] = name.split('.').reverse();
    if (!isLocal)
      Object(group ? team[group] : team)[method] = (...args: unknown[]) => (isStream ? stream : call)(name, args);
  }
  return team as Team;
}
