import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, dirname, join, parse } from 'node:path';
import { execa } from 'execa';
import { join as shellJoin } from 'shlex';
import which from 'which';
import type { AgentSetup } from './agent-setup.js';
import { type ModelServer, startModelServer } from './model/server.js';
import { Terminal } from './terminal.js';
import { until } from './until.js';

export interface ScratchOptions {
  /** The repository's folder name. */
  repoName?: string;
  /** The folder to make it in. The default is `/tmp`, which some sandboxes leave writable. */
  parent?: string;
  /** The mam to run. The default is the one installed beside this package. */
  executable?: string;
  env?: Record<string, string>;
}

export interface MamOptions {
  env?: Record<string, string | undefined>;
  cwd?: string;
  input?: string | Uint8Array;
}

export interface MamResult {
  /** `undefined` if it was killed. */
  status: number | undefined;
  stdout: string;
  stderr: string;
  // biome-ignore lint/suspicious/noExplicitAny: tests reach into whatever the command printed
  json: any;
}

function installedMam(): string {
  return join(dirname(createRequire(import.meta.url).resolve('@multi-agent-mux/cli/package.json')), 'dist', 'mam.js');
}

function writeInto(folder: string, path: string, content: string | object): void {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), typeof content === 'string' ? content : JSON.stringify(content, null, 2));
}

/** A machine of its own for one test: a home, a git repository, a tmux socket, a model, and no inherited variable. */
export class Scratch {
  readonly dir: string;
  readonly home: string;
  readonly model: ModelServer;
  readonly executable: string;
  readonly env: Record<string, string>;
  repo: string;

  private constructor(model: ModelServer, agents: AgentSetup[], options: ScratchOptions) {
    // Not the system's temp folder: on macOS its path leaves no room for a socket's name.
    this.dir = realpathSync(mkdtempSync(join(options.parent ?? '/tmp', 'mam-test-')));
    this.home = join(this.dir, 'home');
    this.repo = join(this.dir, options.repoName ?? 'repo');
    this.model = model;
    this.executable = options.executable ?? installedMam();
    this.env = Object.assign(
      { HOME: this.home, TMPDIR: join(this.dir, 'tmp'), TMUX_TMPDIR: this.dir, LANG: 'C.UTF-8', SHELL: '/bin/bash' },
      { PATH: [join(this.dir, 'bin'), '/usr/bin', '/bin', '/usr/sbin'].join(delimiter) },
      { MAM_ADAPTER_PATH: agents.flatMap(({ adapterDir }) => adapterDir ?? []).join(delimiter) },
      ...agents.map(({ env }) => env),
      options.env,
    );
  }

  static async create(agents: AgentSetup[], options: ScratchOptions = {}): Promise<Scratch> {
    const scratch = new Scratch(await startModelServer(), agents, options);
    const { dir, home, repo, model } = scratch;
    for (const folder of [home, repo, join(dir, 'tmp'), join(dir, 'bin')]) mkdirSync(folder, { recursive: true });
    symlinkSync(process.execPath, join(dir, 'bin', 'node'));
    for (const tool of ['tmux', 'git']) symlinkSync(which.sync(tool), join(dir, 'bin', tool));
    for (const agent of agents) {
      // A script, not a link: a package manager's launcher finds its program from its own path.
      writeFileSync(
        join(dir, 'bin', parse(agent.program).name),
        `#!/bin/sh\nexec ${shellJoin([agent.program])} "$@"\n`,
        {
          mode: 0o755,
        },
      );
      await agent.writeHome({ home, repo, model, write: (path, content) => writeInto(home, path, content) });
    }
    scratch.write('home/.gitconfig', '[user]\nname = scratch\nemail = scratch@example.invalid\n');
    writeInto(repo, 'README.md', '# Scratch\n');
    for (const args of [
      ['init', '-b', 'main'],
      ['add', '-A'],
      ['commit', '-m', 'Start'],
    ])
      await scratch.run('git', args);
    return scratch;
  }

  /** Writes a file under `dir`. An object is written as JSON. */
  write(path: string, content: string | object): void {
    writeInto(this.dir, path, content);
  }

  /** Runs any program in the repository. The promise also has the process's `pid` and `kill`. */
  run(program: string, args: string[], { env, cwd = this.repo, input = '' }: MamOptions = {}) {
    const child = execa(program, args, { cwd, input, env: { ...this.env, ...env }, extendEnv: false, reject: false });
    const result = child.then(({ exitCode, stdout, stderr }): MamResult => {
      return {
        status: exitCode,
        stdout,
        stderr,
        get json() {
          return stdout === '' ? undefined : JSON.parse(stdout);
        },
      };
    });
    return Object.assign(result, { pid: child.pid, kill: (signal: NodeJS.Signals) => child.kill(signal) });
  }

  /** Runs `mam --json ARGS`, whatever its status. */
  attempt(args: string[], options?: MamOptions) {
    return this.run(process.execPath, [this.executable, '--json', ...args], options);
  }

  /** Runs `mam --json ARGS`, requires status 0, and gives what it printed. */
  async mam(...args: string[]): Promise<MamResult['json']> {
    const { status, stdout, stderr } = await this.attempt(args);
    if (status !== 0) throw new Error(`mam ${args.join(' ').slice(0, 200)} exited ${status}:\n${stdout}\n${stderr}`);
    return JSON.parse(stdout);
  }

  /** Waits until `mam show` satisfies `test`, by default until the session is idle with nothing queued. */
  waitForSession(
    name: string,
    test = (session: MamResult['json']): unknown => session.activity === 'idle' && !session.queued,
  ) {
    const describe = async () =>
      `${test} of ${(await this.attempt(['show', name])).stdout}\n${(await this.attempt(['read', name, '--screen'])).json?.screen}`;
    return until(describe, async () => {
      const session = await this.mam('show', name);
      return test(session) ? session : undefined;
    });
  }

  /** Sends a message, and gives the words that were in the request that carried it to the model, sorted. */
  async recall(name: string, text = 'Which words do you know?'): Promise<string[]> {
    const { id } = await this.mam('send', name, text, '--wait', '--timeout', '180').catch(async (error) => {
      throw new Error(`${error.message}${(await this.attempt(['read', name, '--screen'])).json?.screen}`);
    });
    const carrying = this.model.requests.filter(({ body }) => body.includes(id));
    if (carrying.length === 0) throw new Error(`The message ${id} never reached the model.`);
    return [...new Set(carrying.flatMap(({ words }) => words))].sort();
  }

  /** The pane of a running session. */
  async terminalOf(name: string): Promise<Terminal> {
    const { host } = await this.mam('show', name);
    return new Terminal(host.socket, host.pane);
  }

  /** Runs a program outside mam, in a terminal of its own. */
  async openTerminal(command: string[], { columns = 150, rows = 45 } = {}): Promise<Terminal> {
    const socket = join(this.dir, 'outside.sock');
    const { stdout } = await this.run('tmux', [
      ...['-u', '-S', socket, '-f', '/dev/null', 'new-session', '-d', '-x', `${columns}`, '-y', `${rows}`],
      ...['-P', '-F', '#{pane_id}', `exec ${shellJoin(command)}`, ';', 'set', '-g', 'remain-on-exit', 'on'],
    ]);
    return new Terminal(socket, stdout);
  }

  /** Runs `mam attach` in a terminal of this size. */
  attachTo(name: string, size?: { columns: number; rows: number }): Promise<Terminal> {
    return this.openTerminal([process.execPath, this.executable, 'attach', name], size);
  }

  /** Every process that was started with this scratch's home. */
  async processes(): Promise<{ pid: number; command: string }[]> {
    const list = async (flags: string) =>
      [...(await execa('ps', [flags, '-o', 'pid=,command='])).stdout.matchAll(/^\s*(\d+) (.*)$/gm)].map(
        ([, pid, command = '']) => ({ pid: Number(pid), command }),
      );
    const ours = (await list('axeww')).filter(({ command }) => `${command} `.includes(` HOME=${this.home} `));
    return (await list('axww')).filter(({ pid }) => ours.some((other) => other.pid === pid));
  }

  /** Ends everything as a power cut would: no process gets to see another die. */
  async powerCut(): Promise<void> {
    await until('the scratch processes to end', async () => {
      const processes = await this.processes();
      for (const signal of ['SIGSTOP', 'SIGKILL']) {
        for (const { pid } of processes) {
          try {
            process.kill(pid, signal);
          } catch {
            // It has just ended by itself.
          }
        }
      }
      return processes.length === 0;
    });
  }

  /** The regular files under `folder` whose bytes hold `text`. Links are not followed. */
  filesHolding(text: string, folder = this.dir): string[] {
    if (!existsSync(folder)) return [];
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return this.filesHolding(text, path);
      try {
        return entry.isFile() && readFileSync(path).includes(text) ? [path] : [];
      } catch (error) {
        if (existsSync(path)) throw error;
        return [];
      }
    });
  }

  async dispose(): Promise<void> {
    await this.powerCut();
    await this.model.close();
    rmSync(this.dir, { recursive: true, force: true });
  }
}
