import type { ChildProcess, StdioOptions } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { text } from 'node:stream/consumers';
import { join as quoteAll } from 'shlex';
import type { WorkerPlace } from './place.js';
import { filesIn, ready } from './place.js';

/** Starts a shell script in a new sandbox. */
export type Start = (script: string, stdio: StdioOptions) => ChildProcess;

const maxStarts = 5;

async function startRelay(start: Start, place: WorkerPlace, starts = 1): Promise<ChildProcess> {
  const command = quoteAll([process.execPath, filesIn(place.own).relay, place.start, place.folder]);
  const child = start(`exec ${command}`, ['ignore', 'ignore', 'pipe', 'ipc']);
  const complaint = child.stderr ? text(child.stderr) : '';
  const hasStarted = await Promise.race([once(child, 'message').then(Boolean), once(child, 'exit').then(() => false)]);
  if (hasStarted) return child;
  if (starts < maxStarts) return startRelay(start, place, starts + 1);
  throw new Error((await complaint).trim());
}

/**
 * Keeps one sandbox until this process is ended, and hands each connection to the relay inside. The socket is outside, so that
 * no command can put another in its place.
 */
export async function serve(start: Start, place: WorkerPlace): Promise<number> {
  let relay = Promise.resolve(await startRelay(start, place));
  const server = createServer({ pauseOnConnect: true }, (socket) => {
    writeFileSync(filesIn(place.own).entered, '');
    const again = () => startRelay(start, place);
    // A command can kill the relay, and the sandbox with it.
    relay = relay.then((child) => (child.connected ? child : again()), again);
    relay.then(
      (child) => child.send('command', socket, (error) => error && socket.destroy()),
      () => socket.destroy(),
    );
  });
  await once(server.listen(place.socket), 'listening');
  process.on('exit', () => rmSync(place.socket, { force: true }));
  console.log(ready);
  await once(process, 'SIGTERM');
  return 0;
}
