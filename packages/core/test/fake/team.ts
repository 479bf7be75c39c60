import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { workspaceOf } from '../../src/api/workspace.js';
import { Context } from '../../src/sessions/context/context.js';
import { namesWithWork, tryAdvance } from '../../src/sessions/delivery/advance.js';
import { refresh } from '../../src/sessions/reconcile/refresh.js';
import { carryIfDue } from '../../src/supervisor/unattended.js';
import { driveLoop } from '../../src/work/loops/steps.js';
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

  constructor() {
    for (const folder of ['bin', 'home', 'repo']) mkdirSync(join(this.dir, folder));
    // It is never run, but must be found, and the temp folder may allow no programs.
    symlinkSync(process.execPath, join(this.dir, 'bin', 'fake'));
    this.context = this.contextWith({});
    this.mam = workspaceOf(this.context);
  }

  contextWith(variables) {
    const env = { HOME: join(this.dir, 'home'), PATH: join(this.dir, 'bin'), TMUX_TMPDIR: this.dir, ...variables };
    const workspace = join(this.dir, 'repo');
    const context = new Context(
      { workspace, cwd: workspace, env, onWarning: (text) => this.warnings.push(text) },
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

  agent(name) {
    return this.machine.paneOf(name).agent;
  }

  /** Does what the monitor would in this many rounds, a second apart. */
  async monitor(rounds = 3) {
    const { sessions } = this.context.registry;
    for (let round = 0; round < rounds; round++) {
      await refresh(this.context, sessions.active(), { withRecords: true });
      for (const id of this.context.registry.loops.runningIds()) await driveLoop(this.context, id);
      for (const name of namesWithWork(this.context)) await tryAdvance(this.context, name);
      for (const { name } of sessions.active()) await carryIfDue(this.context, name);
      await this.clock.sleep(1000);
    }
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
