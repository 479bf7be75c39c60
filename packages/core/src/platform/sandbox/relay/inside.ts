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

/** Real pipes for the three streams. Node would make sockets, on which `> /dev/stderr` fails. */
function openPipes() {
  mkdirSync(tmpdir(), { recursive: true });
  const place = mkdtempSync(join(tmpdir(), '.pipes-'));
  const open = (name: string) => {
    // Without the first, each of the others would wait for its partner.
    const [both = 0, reading = 0, writing = 0] = ['r+', 'r', 'w'].map((flags) => openSync(join(place, name), flags));
    closeSync(both);
    return { reading, writing };
  };
  try {
    execFileSync('mkfifo', ['0', '1', '2'], { cwd: place });
    return [open('0'), open('1'), open('2')] as const;
  } finally {
    rmSync(place, { recursive: true, force: true });
  }
}

function startCommand({ args, cwd, hasInput }: Request) {
  const [input, output, errors] = openPipes();
  const streamOn = (fd: number, writable: boolean) =>
    new Socket({ fd, writable, readable: !writable }).on('error', () => undefined);
  const streams = {
    input: streamOn(input.writing, true),
    output: streamOn(output.reading, false),
    errors: streamOn(errors.reading, false),
  };
  try {
    // A profile would replace the PATH.
    const child = spawn('bash', ['--noprofile', '--norc', ...args], {
      cwd: cwd !== start && existsSync(cwd) ? cwd : folder,
      // With an empty pipe for input, rg would search that.
      stdio: [hasInput ? input.reading : 'ignore', output.writing, errors.writing],
      detached: true,
    });
    return { child, streams };
  } finally {
    for (const descriptor of [input.reading, output.writing, errors.writing]) closeSync(descriptor);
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
  const { child, streams } = startCommand(JSON.parse(`${first}`));
  let hasExited = false;

  const feed = async () => {
    for await (const [, data] of frames) {
      if (data.length === 0) streams.input.end();
      else await new Promise((resolve) => streams.input.write(data, resolve));
    }
  };
  const pass = async (name: 'output' | 'errors') => {
    for await (const data of streams[name]) {
      // What a server writes later is dropped. A closed pipe would kill it.
      const sent = socket.writable && send(socket, channels[name], data);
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
  const passed = Promise.allSettled([pass('output'), pass('errors')]);
  const [code, signal] = await exited;
  // The second wait lets the pipes be read once more, however late this process was given its turn.
  await Promise.race([passed, delay(drainMs).then(() => delay(1))]);
  streams.input.destroy();
  await send(socket, channels.status, Buffer.of(code ?? 128 + constants.signals[signal as NodeJS.Signals]));
}

process.on('message', (_, socket) => {
  if (!(socket instanceof Socket)) return;
  socket.on('error', () => undefined);
  void relay(socket)
    .catch((error) => send(socket, channels.errors, Buffer.from(`${error}\n`)))
    .then(() => socket.end());
});
process.on('disconnect', () => process.exit());
process.send?.('ready');
