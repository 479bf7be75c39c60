// A worker's shell: it takes the arguments of bash, and runs that in the worker's sandbox. It starts for each command, so it loads little.
import { createReadStream, createWriteStream, fstatSync } from 'node:fs';
import type { Readable, Writable } from 'node:stream';
import { runInside, Tail } from './client.js';

const [socket = '', profile = '', hasMorePipes, ...args] = process.argv.slice(2);

const inputs = new Map<number, Readable>(fstatSync(0).isCharacterDevice() ? [] : [[0, process.stdin]]);
const outputs = new Map<number, Writable>([
  [1, process.stdout],
  [2, process.stderr],
]);
// An agent may pass the state of its shell from command to command through these.
if (hasMorePipes) {
  inputs.set(3, createReadStream('', { fd: 3 }));
  outputs.set(4, createWriteStream('', { fd: 4 }));
}
for (const stream of outputs.values()) stream.on('error', () => undefined);

const write = (descriptor: number, data: Buffer | string) =>
  new Promise((resolve) => outputs.get(descriptor)?.write(data, resolve));

async function run(): Promise<number> {
  const tail = new Tail();
  const status = await runInside(socket, {
    ...{ args, cwd: process.cwd(), inputs, outputs: [...outputs.keys()] },
    onOutput(descriptor, data) {
      if (descriptor <= 2) tail.add(data);
      return write(descriptor, data);
    },
  });
  if (status !== 0) await write(2, await tail.refusals(profile));
  return status;
}

void run().then(process.exit);
