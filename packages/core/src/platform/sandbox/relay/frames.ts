import type { Socket } from 'node:net';

// What a shell outside a worker's sandbox and the relay inside say to each other. One connection carries one command.

/** An empty frame ends the input. */
export const channels = { input: 0, output: 1, errors: 2, request: 3, status: 4 };

export interface Request {
  /** For bash. No variable comes along, since the agent's hold its login. */
  args: string[];
  cwd: string;
  hasInput: boolean;
}

const headerLength = 5;
const maxFrameLength = 16 * 1024 * 1024;

/** Ends once the frame has been handed on, or the other side has gone. */
export function send(socket: Socket, channel: number, data: Buffer = Buffer.alloc(0)): Promise<unknown> {
  const header = Buffer.alloc(headerLength, channel);
  header.writeUInt32BE(data.length, 1);
  return new Promise((resolve) => socket.write(Buffer.concat([header, data]), resolve));
}

export async function* framesFrom(socket: Socket): AsyncGenerator<[channel: number, data: Buffer]> {
  let rest = Buffer.alloc(0);
  for await (const chunk of socket) {
    rest = Buffer.concat([rest, chunk]);
    while (rest.length >= headerLength) {
      const end = headerLength + rest.readUInt32BE(1);
      if (end > maxFrameLength) throw new Error('a frame is too long');
      if (rest.length < end) break;
      yield [rest.readUInt8(0), rest.subarray(headerLength, end)];
      rest = rest.subarray(end);
    }
  }
}
