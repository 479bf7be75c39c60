// Runs inside a worker's sandbox, and starts a command for each connection that the sandbox's owner hands it.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, mkdirSync, mkdtempSync, openSync, rmSync } from 'node:fs';
import { Socket } from 'node:net';
import { constants, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Request } from './frames.js';
import { channels, framesFrom, send } from './frames.js';

/** A server that the command has left running keeps its output open. */
const drainMs = 50;
const graceMs = 1000;

const [start = '', folder = ''] = process.argv.slice(2);

// Agents like to run `pkill node`.
process.title = 'mam-relay';

/** Real pipes. Node would make sockets, on which `> /dev/stderr` fails. */
function openPipes(descriptors: number[]) {
  mkdirSync(tmpdir(), { recursive: true });
  const place = mkdtempSync(join(tmpdir(), '.pipes-'));
  try {
    execFileSync('mkfifo', descriptors.map(String), { cwd: place });
    return descriptors.map((descriptor) => {
      // Without the first, each of the others would wait for its partner.
      const [both = 0, reading = 0, writing = 0] = ['r+', 'r', 'w'].map((as) => openSync(`${place}/${descriptor}`, as));
      closeSync(both);
      return { descriptor, reading, writing };
    });
  } finally {
    rmSync(place, { recursive: true, force: true });
  }
}

function startCommand({ args, cwd, inputs, outputs }: Request) {
  const stdio: (number | 'ignore')[] = Array(Math.max(...inputs, ...outputs) + 1).fill('ignore');
  const streams = new Map<number, Socket>();
  for (const { descriptor, reading, writing } of openPipes([...inputs, ...outputs])) {
    const writable = inputs.includes(descriptor);
    stdio[descriptor] = writable ? reading : writing;
    const stream = new Socket({ fd: writable ? writing : reading, writable, readable: !writable });
    streams.set(
      descriptor,
      stream.on('error', () => undefined),
    );
  }
  try {
    // A profile would replace the PATH.
    const child = spawn('bash', ['--noprofile', '--norc', ...args], {
      cwd: cwd !== start && existsSync(cwd) ? cwd : folder,
      stdio,
      detached: true,
    });
    return { child, streams };
  } finally {
    for (const descriptor of stdio) if (descriptor !== 'ignore') closeSync(descriptor);
  }
}

async function endGroup(pid: number): Promise<void> {
  process.kill(-pid, 'SIGTERM');
  await delay(graceMs);
  process.kill(-pid, 'SIGKILL');
}

async function relay(socket: Socket): Promise<void> {
  const frames = framesFrom(socket);
  const { value: [, first] = [] } = await frames.next();
  const request: Request = JSON.parse(`${first}`);
  const { child, streams } = startCommand(request);
  let hasExited = false;

  const feed = async () => {
    for await (const [channel, data] of frames) {
      if (data.length === 0) streams.get(channel)?.end();
      else await new Promise((resolve) => streams.get(channel)?.write(data, resolve));
    }
  };
  const pass = async (descriptor: number) => {
    for await (const data of streams.get(descriptor) ?? []) {
      // What a server writes later is dropped. A closed pipe would kill it.
      const sent = socket.writable && send(socket, descriptor, data);
      await (hasExited || Promise.race([sent, exited]));
    }
  };
  const exited = once(child, 'exit').finally(() => {
    hasExited = true;
  });
  // The command ends with the shell that has asked for it.
  void feed()
    .catch(() => undefined)
    .then(() => (hasExited || !child.pid ? undefined : endGroup(child.pid)))
    .catch(() => undefined);
  const passed = Promise.allSettled(request.outputs.map(pass));
  const [code, signal] = await exited;
  // The second wait lets the pipes be read once more, however late this process was given its turn.
  await Promise.race([passed, delay(drainMs).then(() => delay(1))]);
  for (const descriptor of request.inputs) streams.get(descriptor)?.destroy();
  await send(socket, channels.status, Buffer.of(code ?? 128 + constants.signals[signal as NodeJS.Signals]));
}

process.on('message', (_, socket) => {
  if (!(socket instanceof Socket)) return;
  socket.on('error', () => undefined);
  void relay(socket)
    .catch((error) => send(socket, 2, Buffer.from(`${error}\n`)))
    .then(() => socket.end());
});
process.on('disconnect', () => process.exit());
process.send?.('ready');
