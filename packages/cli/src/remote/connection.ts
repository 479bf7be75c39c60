import { type ChildProcessWithoutNullStreams, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { promisify } from 'node:util';
import { findPlaces, MamError } from '@multi-agent-mux/core';
import { join as quoteAll } from 'shlex';
import { entryWord, greeting } from './protocol.js';

/** A machine that has not answered for this long counts as unreachable. */
export const patienceSeconds = 10;

export interface Remote {
  address: string;
  host: string;
  path: string;
  program: string;
  /** The arguments for ssh that come before the host. */
  options: string[];
}

function parseAddress(address: string): Pick<Remote, 'host' | 'path'> {
  const [, user = '', bracketed, named, path] = /^([^\s:[]*@)?(?:\[([\w:.%]+)\]|([\w.-]+)):(.*)$/s.exec(address) ?? [];
  const host = `${user}${bracketed ?? named}`;
  if (path !== undefined && !host.startsWith('-')) return { host, path };
  throw new MamError(
    'usage',
    `${JSON.stringify(address)} is not of the form [USER@]HOST:PATH.`,
    'Give one such as dev:src/app. A port and a key belong in ~/.ssh/config.',
  );
}

/** The user's own sharing of connections stays, since they may have logged in through it with a second factor. */
async function sharingOptions(host: string, socketFolder: string): Promise<string[]> {
  const { stdout } = await promisify(execFile)('ssh', ['-G', '--', host]).catch((error) => {
    if (error.code === 'ENOENT')
      throw new MamError('program-not-found', 'Could not run ssh: it is not on PATH.', "Install OpenSSH's client.");
    throw new MamError(
      'usage',
      `ssh refuses ${host}: ${error.stderr.trim()}`,
      'Correct the address, or ~/.ssh/config.',
    );
  });
  if (/^controlpath /m.test(stdout)) return [];
  return ['ControlMaster=auto', `ControlPath="${socketFolder.replaceAll('%', '%%')}/ssh-%C"`, 'ControlPersist=60'];
}

export async function findRemote(address: string): Promise<Remote> {
  const { host, path } = parseAddress(address);
  // There it would act as the operator, and could answer dialogs.
  if (process.env.MAM_SESSION)
    throw new MamError('not-permitted', 'Only the operator may reach another machine.', 'Ask the operator to do it.');
  const { remotes, socketFolder } = await findPlaces();
  const configured = remotes.find(
    (remote) => remote.program && remote.address.startsWith(address.slice(0, address.length - path.length)),
  );
  const options = [
    `ConnectTimeout=${patienceSeconds}`,
    `ServerAliveInterval=${patienceSeconds / 2}`,
    'ServerAliveCountMax=1',
    'RemoteCommand=none',
    ...(await sharingOptions(host, socketFolder)),
  ];
  return {
    address,
    host,
    path,
    program: configured?.program ?? 'mam',
    options: options.flatMap((option) => ['-o', option]),
  };
}

/** The arguments for ssh that start mam there. The `words` hold nothing that a shell reads. */
export function sshArgs({ host, program, options }: Remote, flags: string[], ...words: string[]): string[] {
  return [...flags, ...options, '--', host, quoteAll([program.replace(/^~\//, './'), entryWord, ...words])];
}

function whyNoGreeting({ host, program }: Remote, status: number | null, stderr: string): MamError {
  const said = stderr.trim().replace(/\r/g, '');
  if (status === null || status === 255)
    return new MamError(
      'host-unreachable',
      `${host} cannot be reached: ${status === null ? `no answer in ${patienceSeconds} s` : said}`,
      `Nothing has run there. Check that \`ssh ${host}\` works.`,
    );
  return new MamError(
    'program-not-found',
    `${program} does not start on ${host}: ${said}`,
    `Install mam there, so that \`ssh ${host} mam --version\` works, or name its path as \`program\` under \`remotes\` in ~/.config/mam/config.yaml.`,
  );
}

export interface Connection {
  /** Its stdout and stderr are paused, just after the greeting. */
  ssh: ChildProcessWithoutNullStreams;
  /** The exit status, once all output has been read. */
  ended: Promise<number | null>;
}

/** Starts mam on another machine. With `mayAsk`, ssh can ask for a password or about a new host key, for as long as that takes. */
export async function connect(
  remote: Remote,
  { mayAsk = false, signal }: { mayAsk?: boolean; signal?: AbortSignal } = {},
): Promise<Connection> {
  // In a group of its own, ssh has no terminal to ask on, and Ctrl-C does not end it before the far side has answered that.
  const ssh = spawn('ssh', sshArgs(remote, mayAsk ? ['-T'] : ['-T', '-o', 'BatchMode=yes']), { detached: !mayAsk });
  const exited = once(ssh, 'exit').then(([status]) => status as number | null);
  const closed = once(ssh, 'close');
  const end = () => ssh.kill('SIGKILL');
  signal?.addEventListener('abort', end);
  void exited.then(() => signal?.removeEventListener('abort', end));
  ssh.stdin.on('error', () => {});
  const timer = mayAsk ? undefined : setTimeout(end, patienceSeconds * 1000);
  let [stdout, stderr] = ['', ''];
  ssh.stderr.on('data', (chunk) => {
    stderr += chunk;
  });
  // The far side says nothing more until it has the first line.
  const greeted = new Promise<true>((resolve) =>
    ssh.stdout.on('data', (chunk) => {
      stdout = (stdout + chunk).slice(-greeting.length);
      if (stdout === greeting) resolve(true);
    }),
  );
  const outcome = await Promise.race([greeted, exited]).finally(() => clearTimeout(timer));
  // A shared connection that hangs keeps the pipes open after ssh has been ended, so their end is waited for only briefly.
  const ended = exited.then(async (status) => {
    await Promise.race([
      closed,
      delay(status === null || status === 255 ? 200 : 2 ** 31 - 1, undefined, { ref: false }),
    ]);
    for (const stream of [ssh.stdin, ssh.stdout, ssh.stderr]) stream.destroy();
    return status;
  });
  if (outcome !== true) throw whyNoGreeting(remote, await ended, stderr);
  for (const stream of [ssh.stdout, ssh.stderr]) stream.removeAllListeners('data').pause();
  return { ssh, ended };
}

export const connectionLost = ({ host }: Remote) =>
  new MamError(
    'host-unreachable',
    `The connection to ${host} was lost.`,
    'What had been queued or started there goes on, and mam repeats nothing. Look with `list` and `queue` before you run the command again.',
  );
