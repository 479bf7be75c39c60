import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { Deadline } from '../deadline.js';
import { MamError } from '../errors.js';
import { shortHash } from '../hashes.js';
import { runtimeDir } from '../paths.js';
import { findProgram, run } from '../run.js';
import type { Environment } from '../variables.js';
import { writeAtomically } from '../write-atomically.js';
import type { HerdrClient } from './herdr-client.js';
import type { HostAddress, HostChoice } from './host.js';
import { answerTimeoutMs, paneSize } from './host.js';
import { serverEnvironment } from './server-environment.js';

export const oldestVersion = '0.8.2';
const oldestProtocol = 20;
const startSeconds = 30;
const maxSocketBytes = 103;

/** A session that mam has named, as opposed to one of the user's. */
export const isOwnSession = (session: string) => /^mam-[0-9a-f]{12}$/.test(session);

const configuration = `[session]
resume_agents_on_restore = false

[server]
headless_cols = ${paneSize.columns}
headless_rows = ${paneSize.rows}

[update]
version_check = false
manifest_check = false
`;

export function herdrAddress(env: Environment, workspace: string, choice: HostChoice): HostAddress {
  const { herdrSession = `mam-${shortHash(workspace)}`, herdrWorkspace = basename(workspace) } = choice;
  if (!/^(?!\.\.?$)[\w.-]{1,64}$/.test(herdrSession)) {
    const message = `${JSON.stringify(herdrSession)} is not a valid herdr session name.`;
    throw new MamError('usage', message, 'Use up to 64 letters, digits, dots, dashes and underscores.');
  }
  const base = join(env.XDG_CONFIG_HOME || join(env.HOME || homedir(), '.config'), 'herdr');
  const folder = herdrSession === 'default' ? base : join(base, 'sessions', herdrSession);
  if (Buffer.byteLength(join(folder, 'herdr-client.sock')) > maxSocketBytes)
    throw new MamError('usage', `${folder} is too long a path for herdr's sockets.`, 'Give a shorter --herdr-session.');
  return { kind: 'herdr', herdrSession, herdrWorkspace, socket: join(folder, 'herdr.sock') };
}

async function startServer(client: HerdrClient, session: string, env: Environment) {
  const program = await findProgram('herdr', env);
  if (!program) throw new MamError('program-not-found', 'herdr is not on PATH.', 'Install it, or use --host tmux.');
  const clean = serverEnvironment(env);
  // A session that the user named may hold their own panes, so it keeps their configuration.
  if (isOwnSession(session)) {
    clean.HERDR_CONFIG_PATH = join(runtimeDir(env), 'herdr.toml');
    writeAtomically(clean.HERDR_CONFIG_PATH, configuration, { fsync: false });
  }
  const options = { cwd: env.HOME ?? '/', env: clean, detached: true, stdio: 'ignore' } as const;
  const server = spawn(program, ['--session', session, 'server'], options);
  await once(server, 'spawn');
  server.unref();
  await new Deadline(startSeconds).poll(async () => server.exitCode !== null || client.find('ping'));
  // Ours also exits if someone else's was first.
  const pong = await client.find('ping');
  if (pong) return pong;
  throw client.unreachable(`its server did not start; see ${join(dirname(client.socket), 'herdr-server.log')}`);
}

/** Starts the session's server unless it runs, and says whether it did. The caller has made the runtime folder. */
export async function ensureServer(client: HerdrClient, session: string, env: Environment): Promise<boolean> {
  const running = await client.find('ping');
  const { protocol, version } = running ?? (await startServer(client, session, env));
  if (protocol >= oldestProtocol) return !running;
  const message = `The herdr server is version ${version}, and mam needs ${oldestVersion} or later.`;
  throw new MamError('failed', message, `Update herdr, then run \`herdr session stop ${session}\`.`);
}

/** Gives a pane its full size. herdr refuses this while someone is attached to it, and then it stays as it is. */
export async function resizeTerminal(session: string, terminalId: string, env: Environment): Promise<void> {
  const size = ['--cols', `${paneSize.columns}`, '--rows', `${paneSize.rows}`];
  const args = ['--session', session, 'terminal', 'session', 'control', terminalId, ...size];
  await run('herdr', args, { env: serverEnvironment(env), timeoutMs: answerTimeoutMs });
}
