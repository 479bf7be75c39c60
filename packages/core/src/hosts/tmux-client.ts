import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { Environment } from '../adapter/contract.js';
import { MamError } from '../errors.js';
import { type RunResult, run } from '../processes/run.js';
import { makePrivateDir } from '../workspace/paths.js';

const answerTimeoutMs = 5000;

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
    writeFileAtomic.sync(path, configuration, { fsync: false });
    return this.call(['-f', path, ...args]);
  }

  call(args: string[], input?: string): Promise<RunResult> {
    return run('tmux', ['-u', '-S', this.socket, ...args], { env: this.#env, input, timeoutMs: answerTimeoutMs });
  }

  unreachable({ stderr }: RunResult): MamError {
    return new MamError(
      'host-unreachable',
      `tmux does not answer at ${this.socket}: ${stderr || 'no output'}.`,
      'Check that its server is not paused, and run this command outside any sandbox.',
    );
  }
}
