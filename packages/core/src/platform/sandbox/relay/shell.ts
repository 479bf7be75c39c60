// A worker's shell: it takes the arguments of bash, and runs that in the worker's sandbox. It starts for each command, so it loads little.
import { fstatSync } from 'node:fs';
import { runInside, Tail } from './client.js';
import { channels } from './frames.js';

const [socket = '', profile = '', ...args] = process.argv.slice(2);

const write = (channel: number, data: Buffer | string) =>
  new Promise((resolve) => (channel === channels.output ? process.stdout : process.stderr).write(data, resolve));

async function run(): Promise<number> {
  const tail = new Tail();
  const status = await runInside(socket, {
    args,
    cwd: process.cwd(),
    input: fstatSync(0).isCharacterDevice() ? undefined : process.stdin,
    onOutput(channel, data) {
      tail.add(data);
      return write(channel, data);
    },
  });
  if (status !== 0) await write(channels.errors, await tail.refusals(profile));
  return status;
}

void run().then(process.exit);
