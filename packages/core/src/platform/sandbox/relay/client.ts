import { connect } from 'node:net';
import type { Request } from './frames.js';
import { channels, framesFrom, send } from './frames.js';

export interface Command extends Omit<Request, 'hasInput'> {
  input?: AsyncIterable<Buffer> | Buffer[];
  /** No more output comes until this has ended. */
  onOutput(channel: number, data: Buffer): unknown;
  /** Ends the command. */
  signal?: AbortSignal;
}

const pieceLength = 65_536;

/** Runs bash in a worker's sandbox, and gives its exit status. Without the sandbox nothing runs, and that is 126. */
export async function runInside(path: string, { input, onOutput, signal, ...request }: Command): Promise<number> {
  const socket = connect({ path, signal }).on('error', () => undefined);
  void send(socket, channels.request, Buffer.from(JSON.stringify({ ...request, hasInput: Boolean(input) })));
  const feed = async () => {
    for await (const data of input ?? [])
      for (let at = 0; at < data.length; at += pieceLength)
        await send(socket, channels.input, data.subarray(at, at + pieceLength));
  };
  void feed()
    .catch(() => undefined)
    .then(() => send(socket, channels.input));
  try {
    for await (const [channel, data] of framesFrom(socket)) {
      if (channel === channels.status) return data.readUInt8();
      await onOutput(channel, data);
    }
  } catch {
    // A broken connection says no more than one that has been closed.
  }
  if (!signal?.aborted)
    await onOutput(channels.errors, Buffer.from('[mam] The sandbox ended before the command did.\n'));
  return 126;
}

const searchedLength = 16_384;

/** Keeps the end of a command's output, to say after a failure what the sandbox has refused it. */
export class Tail {
  #text = '';

  add(data: Buffer): void {
    this.#text = (this.#text + data.subarray(-searchedLength)).slice(-searchedLength);
  }

  async refusals(profilePath: string): Promise<string> {
    if (!this.#text) return '';
    const { explainToWorker } = await import('../refusals.js');
    return explainToWorker(this.#text, profilePath);
  }
}
