import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { systemClock } from '../platform/clock.js';
import { MamError } from '../platform/errors.js';
import type { RunResult } from '../platform/run.js';
import { run } from '../platform/run.js';
import type { Environment } from '../platform/variables.js';

/** A path as git stores it, with one character for each byte. A file's name need not be UTF-8. */
export type RawPath = string & { readonly isRaw: unique symbol };

export const readable = (raw: string) => Buffer.from(raw, 'latin1').toString();
export const rawOf = (path: string) => Buffer.from(path).toString('latin1') as RawPath;
export const onDisk = (folder: string, path: RawPath) => Buffer.from(`${rawOf(folder)}/${path}`, 'latin1');

/** git has given no answer. */
export class GitError extends MamError {
  /** git was killed or met a lock, so the same call may succeed later. */
  readonly isPassing: boolean;
  readonly said: string;

  constructor(command: string, cwd: string, { status, stderr }: Pick<RunResult, 'status' | 'stderr'>) {
    const said =
      readable(stderr).trim() || (status === undefined ? 'it was killed' : `it exited with status ${status}`);
    const isPassing = status === undefined || status > 129 || /\.lock': File exists|died of signal/.test(said);
    super(
      'failed',
      `\`git ${command}\` failed in ${cwd}: ${said}`,
      isPassing ? 'Run the command again.' : 'Correct that, then run the command again.',
    );
    this.isPassing = isPassing;
    this.said = said;
  }
}

/** Settings of the user's that would run a program, or make git miss a change or do more than it is asked. */
const fixedSettings = {
  'core.hooksPath': '/dev/null',
  'core.fsmonitor': 'false',
  'core.untrackedCache': 'false',
  'core.ignoreStat': 'false',
  'core.trustctime': 'true',
  'core.checkStat': 'default',
  'core.splitIndex': 'false',
  'core.safecrlf': 'false',
  'core.quotePath': 'false',
  'core.useReplaceRefs': 'false',
  // Larger files are streamed, and count as binary in a diff.
  'core.bigFileThreshold': '8m',
  'core.fsync': 'committed,reference',
  'submodule.recurse': 'false',
  'merge.directoryRenames': 'conflict',
  'i18n.commitEncoding': 'UTF-8',
  'i18n.logOutputEncoding': 'UTF-8',
  'color.ui': 'false',
  'gc.auto': '0',
  'maintenance.auto': 'false',
};

export const notSparse = { 'core.sparseCheckout': 'false', 'index.sparse': 'false' };

/** Inside a git hook these name another repository than the one at hand, or change what a path or a diff means. */
const misleadingVariable =
  /^GIT_(DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|PREFIX|NAMESPACE|OBJECT_DIRECTORY|DIFF_OPTS|EXTERNAL_DIFF|\w+_PATHSPECS)$/;

export const withoutGitPlace = (env: Environment): Environment =>
  Object.fromEntries(Object.entries(env).filter(([name]) => !misleadingVariable.test(name)));

const pausesMs = [50, 150, 400, 1000];
const usualTimeoutMs = 600_000;

export interface GitSetup {
  /** `undefined` gives the user's own setting back. */
  settings?: Record<string, string | undefined>;
  variables?: Environment;
  /** An index file that nobody else uses, in place of the checkout's own. */
  index?: string;
}

export interface CallOptions {
  /** The exit statuses that are an answer. Any other is a `GitError`. */
  statuses?: readonly number[];
  /** One character for each byte, like the output. */
  input?: string;
  /** For a call that cannot safely be repeated after a kill. */
  isTriedOnce?: boolean;
  timeoutMs?: number;
}

/** Runs git in one folder. Each method gives an answer or throws, so a failure is never taken for "no" or "none". */
export class Git {
  readonly path: string;
  readonly env: Environment;
  readonly #setup: GitSetup;

  constructor(path: string, env: Environment, setup: GitSetup = {}) {
    this.path = path;
    this.env = env;
    this.#setup = setup;
  }

  /** It finds its repository from its folder alone. */
  get isPlain(): boolean {
    return this.#setup.variables?.GIT_DIR === undefined;
  }

  /** The index file that it uses in place of the checkout's own. */
  get index(): string | undefined {
    return this.#setup.index;
  }

  /** The same folder, with more settings or variables. */
  with({ settings, variables, index = this.#setup.index }: GitSetup): Git {
    return new Git(this.path, this.env, {
      settings: { ...this.#setup.settings, ...settings },
      variables: { ...this.#setup.variables, ...variables },
      index,
    });
  }

  at(path: string): Git {
    return new Git(path, this.env);
  }

  /** Gives the output with one character for each byte. */
  async call(args: string[], options: CallOptions = {}): Promise<{ status: number; output: string }> {
    const { statuses = [0], input = '', isTriedOnce, timeoutMs = usualTimeoutMs } = options;
    const { index } = this.#setup;
    for (const pauses = [...pausesMs]; ; ) {
      if (index) rmSync(`${index}.lock`, { force: true });
      const result = await run('git', this.#argumentsFor(args), {
        ...{ cwd: this.path, env: this.#variables(), timeoutMs, encoding: 'latin1', keepsLastNewline: true },
        input: Buffer.from(input, 'latin1'),
      });
      const { status, stdout } = result;
      if (status !== undefined && statuses.includes(status)) return { status, output: stdout };
      const error = new GitError(args[0] as string, this.path, result);
      const pause = pauses.shift();
      if (!error.isPassing || isTriedOnce || pause === undefined || result.stderr.startsWith('no answer')) throw error;
      await systemClock.sleep(pause);
    }
  }

  async run(...args: string[]): Promise<string> {
    return textOf((await this.call(args)).output);
  }

  /** For a command that exits 1 to say "none". */
  async find(...args: string[]): Promise<string | undefined> {
    const { status, output } = await this.call(args, { statuses: [0, 1] });
    return status === 0 ? textOf(output) : undefined;
  }

  /** The records that a command prints with `-z`. */
  async records(args: string[], options?: CallOptions): Promise<RawPath[]> {
    return (await this.call(args, options)).output.split('\0').slice(0, -1) as RawPath[];
  }

  /** Gives a command records to read with `-z`, if there are any. */
  async feed(args: string[], records: readonly string[]): Promise<void> {
    if (records.length > 0) await this.call(args, { input: asInput(records) });
  }

  /** The output piece by piece, at the pace of its reader. */
  async *stream(...args: string[]): AsyncGenerator<Buffer> {
    const child = spawn('git', this.#argumentsFor(args), {
      cwd: this.path,
      env: this.#variables(),
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    await once(child, 'spawn');
    const ending = Promise.all([once(child, 'close'), text(child.stderr)]);
    try {
      yield* child.stdout;
      const [[status], stderr] = await ending;
      if (status !== 0)
        throw new GitError(args[0] as string, this.path, { status: status ?? undefined, stderr: rawOf(stderr) });
    } finally {
      child.kill();
    }
  }

  #argumentsFor(args: string[]): string[] {
    const settings = Object.entries({ ...fixedSettings, ...this.#setup.settings });
    return [...settings.flatMap(([key, value]) => (value === undefined ? [] : ['-c', `${key}=${value}`])), ...args];
  }

  #variables(): Environment {
    return {
      ...withoutGitPlace(this.env),
      ...{ LC_ALL: 'C', GIT_TERMINAL_PROMPT: '0', GIT_OPTIONAL_LOCKS: '0', GIT_INDEX_FILE: this.#setup.index },
      ...this.#setup.variables,
    };
  }
}

const textOf = (output: string) => readable(output).replace(/\n$/, '');

export const asInput = (records: readonly string[]) => records.map((record) => `${record}\0`).join('');
