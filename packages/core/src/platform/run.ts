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

/** Runs a program to its end, without a shell. */
export async function run(program: string, args: readonly string[], options: RunOptions): Promise<RunResult> {
  const { execa } = await import('./execa.js');
  const { env, cwd = '/', input = '', timeoutMs: timeout = 120_000 } = options;
  const result = await execa(program, args, {
    ...{ env, cwd, input, timeout, extendEnv: false, reject: false },
    encoding: options.encoding ?? 'utf8',
    stripFinalNewline: !options.keepsLastNewline,
  });
  if (result.code === 'ENOENT' && existsSync(cwd)) throw notInstalled(program);
  const stderr = result.timedOut ? `no answer in ${timeout / 1000} s` : result.stderr || (result.originalMessage ?? '');
  return {
    status: result.timedOut || result.isMaxBuffer ? undefined : result.exitCode,
    stdout: result.stdout ?? '',
    stderr,
  };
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
