import { connect } from 'node:net';
import type { Readable } from 'node:stream';
import type { Request } from './frames.js';
import { channels, framesFrom, send } from './frames.js';

export interface Command extends Omit<Request, 'inputs'> {
  /** By descriptor. */
  inputs: Map<number, Readable>;
  /** No more output comes until this has ended. */
  onOutput(descriptor: number, data: Buffer): unknown;
  /** Ends the command. */
  signal?: AbortSignal;
}

/** Runs bash in a worker's sandbox, and gives its exit status. Without the sandbox nothing runs, and that is 126. */
export async function runInside(path: string, { inputs, onOutput, signal, ...request }: Command): Promise<number> {
  const socket = connect({ path, signal }).on('error', () => undefined);
  void send(socket, channels.request, Buffer.from(JSON.stringify({ ...request, inputs: [...inputs.keys()] })));
  const feed = async (descriptor: number, stream: Readable) => {
    for await (const data of stream) if (data.length > 0) await send(socket, descriptor, Buffer.from(data));
  };
  for (const [descriptor, stream] of inputs)
    void feed(descriptor, stream)
      .catch(() => undefined)
      .then(() => send(socket, descriptor));
  try {
    for await (const [channel, data] of framesFrom(socket)) {
      if (channel === channels.status) return data.readUInt8();
      if (request.outputs.includes(channel)) await onOutput(channel, data);
    }
  } catch {
    // A broken connection says no more than one that has been closed.
  }
  if (!signal?.aborted) await onOutput(2, Buffer.from('[mam] The sandbox ended before the command did.\n'));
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
