import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Readable } from 'node:stream';
import type { Connection, Remote } from './connection.js';
import { connect, connectionLost, findRemote, sshArgs } from './connection.js';
import { asLine } from './protocol.js';

/** A plain ssh would swallow the input of the script that calls it, so only a command that reads its own gets it. */
const readsInput = (args: string[], command: string) =>
  command === 'mcp' ||
  command === 'hold' ||
  (command === 'run' && args.includes('-')) ||
  args.some((arg, index) => arg === '--file=-' || (arg === '-' && args[index - 1] === '--file'));

async function* inputLines(input: Iterable<Buffer> | AsyncIterable<Buffer>): AsyncGenerator<string> {
  for await (const chunk of input) yield asLine({ input: chunk.toString('base64') });
  yield asLine({ isEnd: true });
}

/** The first try asks nothing, so that it has a time limit. If a person could help, the second lets ssh ask them. */
async function connectAsking(remote: Remote): Promise<Connection> {
  try {
    return await connect(remote);
  } catch (error) {
    if (!process.stderr.isTTY || !/Permission denied|Host key verification failed/.test((error as Error).message))
      throw error;
    return connect(remote, { mayAsk: true });
  }
}

/** Gives the far side this terminal. Its arguments are few, so they travel encoded in the command. */
export async function runInTerminal(remote: Remote, args: string[]): Promise<number> {
  // This first call finds a missing mam while its message can still be read.
  const { ssh, ended } = await connectAsking(remote);
  ssh.stdin.end();
  ssh.stdout.resume();
  ssh.stderr.resume();
  await ended;
  const opening = Buffer.from(asLine({ path: remote.path, args })).toString('hex');
  const [status] = await once(
    spawn('ssh', sshArgs(remote, ['-tt', '-e', 'none', '-o', 'LogLevel=error'], opening), { stdio: 'inherit' }),
    'exit',
  );
  if (status === null || status === 255) throw connectionLost(remote);
  return status;
}

/** Runs a command of the mam on another machine, and gives its exit status. */
export async function runThere(address: string, args: string[]): Promise<number> {
  const remote = await findRemote(address);
  const command = args.find((arg, index) => !arg.startsWith('-') && args[index - 1] !== '--workspace') ?? '';
  if (['attach', 'watch', 'run'].includes(command) && process.stdin.isTTY && process.stdout.isTTY)
    return runInTerminal(remote, args);
  const { ssh, ended } = await connectAsking(remote);
  ssh.stdout.pipe(process.stdout);
  ssh.stderr.pipe(process.stderr);
  ssh.stdin.write(asLine({ path: remote.path, args }));
  Readable.from(inputLines(readsInput(args, command) ? process.stdin : [])).pipe(ssh.stdin, { end: false });
  process.once('SIGINT', () => ssh.stdin.write(asLine({ isInterrupt: true })));
  // The reader has gone, as `head` does.
  process.stdout.once('error', () => ssh.stdout.destroy());
  const status = await ended;
  if (status === null || status === 255) throw connectionLost(remote);
  return status;
}
