import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { workspaceOf } from '../../src/api/workspace.js';
import { Context } from '../../src/sessions/context/context.js';
import { Supervisor } from '../../src/supervisor/supervisor.js';
import { workloadOf } from '../../src/work/workload.js';
import { makeTempFolder } from '../support.js';
import { FakeMachine } from './machine.js';

/** A workspace on a fake machine, used through the library. */
export class FakeTeam {
  dir = makeTempFolder();
  machine = new FakeMachine();
  clock = this.machine.clock;
  warnings = [];
  #contexts = [];
  #supervisor;

  constructor() {
    for (const folder of ['bin', 'home', 'repo']) mkdirSync(join(this.dir, folder));
    // It is never run, but must be found, and the temp folder may allow no programs.
    symlinkSync(process.execPath, join(this.dir, 'bin', 'fake'));
    this.context = this.contextWith({});
    this.mam = workspaceOf(this.context);
  }

  contextWith(variables, surroundings = {}) {
    const env = { HOME: join(this.dir, 'home'), PATH: join(this.dir, 'bin'), TMUX_TMPDIR: this.dir, ...variables };
    const workspace = join(this.dir, 'repo');
    const context = new Context(
      { ...surroundings, workspace, cwd: workspace, env, onWarning: (text) => this.warnings.push(text) },
      workloadOf,
      this.machine,
    );
    this.#contexts.push(context);
    return context;
  }

  /** The library as a session's own commands see it. */
  as(name, generation = this.context.registry.sessions.get(name).generation) {
    return workspaceOf(this.contextWith({ MAM_SESSION: name, MAM_GENERATION: `${generation}` }));
  }

  /** The library as an MCP server outside any session has it. */
  get forAgent() {
    return workspaceOf(this.contextWith({}, { isForAgent: true }));
  }

  agent(name) {
    return this.machine.paneOf(name).agent;
  }

  /** Lets the supervisor work for this many seconds. In each it ticks until nothing more changes. */
  async monitor(seconds = 3) {
    const { context } = this;
    this.#supervisor ??= new Supervisor(context, this.clock.now());
    for (let second = 0; second < seconds; second++) {
      for (let version = '', ticks = 0; version !== context.registry.store.version() && ticks < 8; ticks++) {
        version = context.registry.store.version();
        await this.#supervisor.tick({ isLookDue: ticks === 0 });
        await this.#supervisor.rest();
      }
      await this.clock.sleep(1000);
    }
  }

  /** The supervisor forgets all that is not in the registry. */
  killSupervisor() {
    this.#supervisor = undefined;
  }

  /** Keeps a session in one turn, until the function that this gives is called. */
  async keepBusy(name) {
    const agent = Object.assign(this.agent(name), { isSlow: true });
    await this.mam.send(name, 'Take your time');
    return () => Object.assign(agent, { isSlow: false }).answer();
  }

  /** Closing any descriptor of a file drops this process's locks on it, so the registry is closed first. */
  filesHolding(text) {
    this.closeRegistry();
    return readdirSync(this.dir, { recursive: true, withFileTypes: true })
      .flatMap((entry) => (entry.isFile() ? join(entry.parentPath, entry.name) : []))
      .filter((path) => readFileSync(path).includes(text));
  }

  closeRegistry() {
    for (const context of this.#contexts) context.close();
  }

  dispose() {
    this.closeRegistry();
    rmSync(this.dir, { recursive: true, force: true });
  }
}

/** A team of idle sessions that lasts for the current test. */
export async function openTeam(...names) {
  const team = new FakeTeam();
  onTestFinished(() => team.dispose());
  for (const name of names) await team.mam.create(name, { agent: 'fake' });
  await team.monitor(1);
  return team;
}

/** The code of the error that an operation throws or carries, or `ok`. */
export const outcomeOf = (operation) =>
  operation.then(
    (result) => [result].flat()[0]?.error?.code ?? 'ok',
    (error) => error.code,
  );
