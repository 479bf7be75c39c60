import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { MamError } from './errors.js';
import type { Environment } from './variables.js';

export interface RunOptions {
  /** The whole environment: nothing is inherited. */
  env: Environment;
  cwd?: string;
  timeoutMs?: number;
  input?: string | Uint8Array;
  /** `latin1` keeps every byte of the output. */
  encoding?: 'utf8' | 'latin1';
  keepsLastNewline?: boolean;
}

export interface RunResult {
  /** `undefined` if the program was killed or ran out of time. */
  status: number | undefined;
  stdout: string;
  stderr: string;
}

export function notInstalled(program: string): MamError {
  return new MamError('program-not-found', `Could not run ${program}: it is not on PATH.`, `Install ${program}.`);
}

const maxOutputBytes = 100_000_000;
/** How long a program that has run out of time gets to remove its locks. */
const graceMs = 5000;

/** Runs a program to its end, without a shell. A task takes hundreds of calls, and through execa each costs four times the CPU. */
export function run(program: string, args: readonly string[], options: RunOptions): Promise<RunResult> {
  const { env, cwd = '/', input, encoding = 'utf8', timeoutMs: timeout = 120_000 } = options;
  const trimmed = (text: string) => (options.keepsLastNewline ? text : text.replace(/\r?\n$/, ''));
  return new Promise((resolve, reject) => {
    const settings = { env, cwd, encoding, timeout, maxBuffer: maxOutputBytes };
    const child = execFile(program, args, settings, (error, stdout, stderr) => {
      clearTimeout(lastResort);
      if (error?.code === 'ENOENT' && existsSync(cwd)) return reject(notInstalled(program));
      // Such a code is Node's own: the program did not start, or wrote too much.
      if (typeof error?.code === 'string') return resolve({ status: undefined, stdout, stderr: error.message });
      // Some programs exit 0 on SIGTERM.
      if (child.killed) return resolve({ status: undefined, stdout, stderr: `no answer in ${timeout / 1000} s` });
      resolve({ status: child.exitCode ?? undefined, stdout: trimmed(stdout), stderr: trimmed(stderr) });
    });
    const lastResort = setTimeout(() => child.kill('SIGKILL'), timeout + graceMs);
    // A program that fails does not read its input, and its status says why.
    child.stdin?.on('error', () => {}).end(input?.length ? input : undefined);
  });
}

/** What an optional program prints. It is empty if the program is not installed, or fails. */
export async function outputOf(program: string, args: string[], options: RunOptions): Promise<string> {
  const result =
    (await findProgram(program, options.env)) && (await run(program, args, { ...options, timeoutMs: 20_000 }));
  return result && result.status === 0 ? result.stdout.trim() : '';
}

/** The program's full path, if it is on the PATH of `env`. */
export async function findProgram(program: string, env: Environment): Promise<string | undefined> {
  const { which } = await import('./which.js');
  return which.sync(program, { path: env.PATH ?? '/usr/bin:/bin', nothrow: true }) ?? undefined;
}
