import type { Environment } from '../adapter/contract.js';
import { MamError } from '../errors.js';

export interface RunOptions {
  /** The whole environment: nothing is inherited. */
  env: Environment;
  cwd?: string;
  input?: string;
  timeoutMs?: number;
}

export interface RunResult {
  /** `undefined` if the program was killed or ran out of time. */
  status: number | undefined;
  stdout: string;
  stderr: string;
}

/** Runs a program to its end, without a shell. */
export async function run(program: string, args: readonly string[], options: RunOptions): Promise<RunResult> {
  const { execa } = await import('execa');
  const { env, cwd = '/', input, timeoutMs = 30_000 } = options;
  const child = execa(program, args, {
    env,
    cwd,
    extendEnv: false,
    reject: false,
    ...(input === undefined ? { stdin: 'ignore' } : { input }),
  });
  // execa's own timeout waits for the pipes to close, and a hung tmux server keeps its client's pipes open.
  let timedOut = false;
  const timer = setTimeout(() => {
    timedOut = true;
    child.kill('SIGKILL');
    for (const stream of child.stdio) stream?.destroy();
  }, timeoutMs);
  const { exitCode, stdout = '', stderr = '', code, originalMessage } = await child.finally(() => clearTimeout(timer));
  if (code === 'ENOENT') {
    throw new MamError('program-not-found', `Could not run ${program}: it is not on PATH.`, `Install ${program}.`);
  }
  if (timedOut) return { status: undefined, stdout, stderr: `no answer in ${timeoutMs / 1000} s` };
  return { status: exitCode, stdout, stderr: stderr || (originalMessage ?? '') };
}

/** The program's full path, if it is on the PATH of `env`. */
export async function findProgram(program: string, env: Environment): Promise<string | undefined> {
  const { default: which } = await import('which');
  return which.sync(program, { path: env.PATH ?? '/usr/bin:/bin', nothrow: true }) ?? undefined;
}
