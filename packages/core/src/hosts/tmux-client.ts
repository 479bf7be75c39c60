import { execFile } from 'node:child_process';
import { dirname } from 'node:path';
import type { Environment } from '../adapter/contract.js';
import { MamError } from '../base/errors.js';
import { makePrivateDir } from '../system/paths.js';
import { notInstalled, type RunResult } from '../system/run.js';
import { writeAtomically } from '../system/write-atomically.js';
import { answerTimeoutMs } from './host.js';

// Ours replaces the user's, whose `destroy-unattached` or restore plugins would break sessions.
const configuration = `set -gq remain-on-exit on
set -gq remain-on-exit-format ''
set -gq history-limit 10000
set -gq escape-time 10
set -gq focus-events on
set -gq mouse on
set -gq detach-on-destroy off
set -gq status-left ' #{@mam_name} '
set -gq status-left-length 66
set -gq window-status-current-format ''
set -gq status-right-length 70
set -gq status-right 'C-b then: d leave, s list, ) next (C-b twice inside tmux) '
`;

/** Calls one private tmux server. */
export class TmuxClient {
  readonly socket: string;
  readonly #env: Environment;

  constructor(socket: string, { PATH, HOME, LANG, TERMINFO, TERMINFO_DIRS }: Environment) {
    this.socket = socket;
    // The server keeps its first client's environment, so it gets nothing that could be a secret.
    this.#env = { PATH, HOME, LANG, TERMINFO, TERMINFO_DIRS };
  }

  /** The call that may start the server must name the configuration. */
  callStarting(args: string[]): Promise<RunResult> {
    makePrivateDir(dirname(this.socket));
    const path = `${this.socket}.conf`;
    writeAtomically(path, configuration, { fsync: false });
    return this.call(['-f', path, ...args]);
  }

  /** Not through execa: loading that takes a third of a `mam list`, and a wait calls tmux many times a second. */
  call(args: string[], input?: string): Promise<RunResult> {
    // On SIGTERM, the client of a hung server exits 0.
    const options = {
      env: this.#env,
      cwd: '/',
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
