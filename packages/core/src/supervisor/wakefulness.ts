import { type ChildProcess, spawn } from 'node:child_process';
import type { Environment } from '../platform/variables.js';

// `cat` ends when its pipe closes, so the machine may sleep again even if the monitor is killed.
const [program, ...args] =
  process.platform === 'darwin'
    ? ['caffeinate', '-i', 'cat']
    : ['systemd-inhibit', '--what=idle:sleep', '--who=mam', '--why=Loops are running', 'cat'];

/** Keeps the machine from going to sleep by itself. One that has no such program, as a container, does not sleep. */
export class Wakefulness {
  readonly #env: Environment;
  #holder: ChildProcess | undefined;

  constructor(env: Environment) {
    this.#env = env;
  }

  set(staysAwake: boolean): void {
    if (staysAwake && !this.#holder) {
      this.#holder = spawn(program as string, args, { cwd: '/', env: this.#env, stdio: ['pipe', 'ignore', 'ignore'] });
      this.#holder.on('error', () => undefined).stdin?.on('error', () => undefined);
    } else if (!staysAwake) {
      this.#holder?.stdin?.end();
      this.#holder = undefined;
    }
  }
}
