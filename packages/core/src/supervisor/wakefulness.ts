import { type ChildProcess, spawn } from 'node:child_process';
import { inhibitor, refusalToStayAwake } from '../platform/sleep-inhibitor.js';
import type { WorkContext } from '../work/context.js';

const retryMs = 5 * 60_000;

/** Holds the last refusal, so that a server which never sleeps says so only once. */
const toldFact = 'inhibitorRefusal';

/** Keeps the machine from going to sleep by itself, and tells a person if it may not. */
export class Wakefulness {
  readonly #context: WorkContext;
  #holder: ChildProcess | undefined;
  #refusal: string | undefined;
  #retryAt = 0;

  constructor(context: WorkContext) {
    this.#context = context;
  }

  set(staysAwake: boolean): void {
    this.#tellOfRefusal();
    if (staysAwake && !this.#holder && this.#context.clock.now() >= this.#retryAt) this.#hold();
    if (staysAwake) return;
    this.#holder?.stdin?.end();
    this.#holder = undefined;
  }

  /** `cat` ends when its pipe closes, so the machine may sleep again even if the monitor is killed. */
  #hold(): void {
    const [{ env, clock }, [program, ...args]] = [this.#context, inhibitor];
    const holder = spawn(program, [...args, 'cat'], { cwd: '/', env, stdio: ['pipe', 'ignore', 'pipe'] });
    let said = '';
    holder.stderr.on('data', (text) => {
      said += text;
    });
    holder.on('error', () => undefined).stdin.on('error', () => undefined);
    holder.on('close', () => {
      if (this.#holder !== holder) return;
      this.#holder = undefined;
      this.#retryAt = clock.now() + retryMs;
      if (said) this.#refusal = refusalToStayAwake(said);
    });
    this.#holder = holder;
  }

  #tellOfRefusal(): void {
    const [{ registry }, detail] = [this.#context, this.#refusal];
    this.#refusal = undefined;
    if (!detail || registry.fact(toldFact) === detail) return;
    registry.transaction(() => {
      registry.setFact(toldFact, detail);
      registry.events.add('may-sleep', null, { detail });
    });
  }
}
