import { execFile } from 'node:child_process';
import { dirname } from 'node:path';
import { MamError } from '../errors.js';
import { makePrivateDir } from '../paths.js';
import { notInstalled, type RunResult } from '../run.js';
import type { Environment } from '../variables.js';
import { writeAtomically } from '../write-atomically.js';
import { answerTimeoutMs } from './host.js';
import { serverEnvironment } from './server-environment.js';
import { tmuxConfiguration } from './tmux-configuration.js';

/** Calls one private tmux server. */
export class TmuxClient {
  readonly socket: string;
  readonly #env: Environment;

  constructor(socket: string, env: Environment) {
    this.socket = socket;
    this.#env = serverEnvironment(env);
  }

  /** Writes the configuration, and gives its path. */
  writeConfiguration(): string {
    makePrivateDir(dirname(this.socket));
    const path = `${this.socket}.conf`;
    writeAtomically(path, tmuxConfiguration(this.#env), { fsync: false });
    return path;
  }

  /** The call that may start the server must name the configuration. A session's new windows open in `cwd`. */
  callStarting(args: string[], cwd: string): Promise<RunResult> {
    return this.call(['-f', this.writeConfiguration(), ...args], undefined, cwd);
  }

  /** Not through execa: loading that takes a third of a `mam list`, and a wait calls tmux many times a second. */
  call(args: string[], input?: string, cwd = '/'): Promise<RunResult> {
    // On SIGTERM, the client of a hung server exits 0.
    const options = {
      env: this.#env,
      cwd,
      timeout: answerTimeoutMs,
      killSignal: 'SIGKILL',
      maxBuffer: 2 ** 26,
    } as const;
    return new Promise((resolve, reject) => {
      const child = execFile('tmux', ['-u', '-S', this.socket, ...args], options, (error, stdout, stderr) => {
        if (error?.code === 'ENOENT') return reject(notInstalled('tmux'));
        const complaint = error?.killed ? `no answer in ${answerTimeoutMs / 1000} s` : stderr.trim();
        resolve({ status: child.exitCode ?? undefined, stdout: stdout.replace(/\n$/, ''), stderr: complaint });
      });
      // A client that fails does not read its input, and its status says why.
      if (input !== undefined) child.stdin?.on('error', () => {}).end(input);
    });
  }

  unreachable({ stderr }: RunResult): MamError {
    return new MamError(
      'host-unreachable',
      `tmux does not answer at ${this.socket}: ${stderr || 'no output'}.`,
      'Check that its server is not paused, and run this command outside any sandbox.',
    );
  }
}
