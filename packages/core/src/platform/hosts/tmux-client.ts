import { dirname } from 'node:path';
import { MamError } from '../errors.js';
import { makePrivateDir } from '../paths.js';
import { type RunResult, run } from '../run.js';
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

  call(args: string[], input?: string, cwd = '/'): Promise<RunResult> {
    return run('tmux', ['-u', '-S', this.socket, ...args], { env: this.#env, cwd, input, timeoutMs: answerTimeoutMs });
  }

  unreachable({ stderr }: RunResult): MamError {
    return new MamError(
      'host-unreachable',
      `tmux does not answer at ${this.socket}: ${stderr || 'no output'}.`,
      'Check that its server is not paused, and run this command outside any sandbox.',
    );
  }
}
