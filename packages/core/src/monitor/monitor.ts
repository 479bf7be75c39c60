import { statSync } from 'node:fs';
import { tryAdvance } from '../delivery/advance.js';
import { fenceOutbox } from '../delivery/outbox.js';
import { messageOf } from '../errors.js';
import { holding, tryLock, waitForLock } from '../lock.js';
import { publish } from '../registry/publish.js';
import { isOutdated, refresh } from '../sessions/refresh.js';
import { Deadline, sleep } from '../waiting.js';
import type { Context } from '../workspace/context.js';
import { passOnAlerts, takeStoredAlerts } from './alerts.js';
import { buildStamp, ensureMonitor } from './ensure.js';

const tickMs = 200;
const refreshMs = 2000;
const keptEnvelopeMs = 30 * 24 * 3600 * 1000;

const logged = new Set<string>();

/** A fault that lasts would otherwise fill the log. */
export function log(message: string): void {
  if (logged.has(message)) return;
  if (logged.size > 100) logged.clear();
  logged.add(message);
  console.log(`${new Date().toISOString()} ${message}`);
}

class Monitor {
  readonly #context: Context;
  readonly #stamp = buildStamp();
  readonly #file: number | undefined;
  /** One session's slow agent must not hold up the others. */
  readonly #busy = new Map<string, Promise<unknown>>();
  readonly #notBefore = new Map<string, number>();
  #refreshedAt = Number.NEGATIVE_INFINITY;

  constructor(context: Context) {
    this.#context = context;
    this.#file = this.#registryInode();
  }

  /** Why this monitor should give way, if it should. */
  get reasonToLeave(): string | undefined {
    if (this.#registryInode() !== this.#file) return 'the registry was moved or replaced';
    if (buildStamp() !== this.#stamp) return 'mam was upgraded';
    return this.#context.registry.fact('monitor-build') === this.#stamp
      ? undefined
      : 'another build of mam has taken over';
  }

  async run(): Promise<void> {
    const context = this.#context;
    const { registry } = context;
    registry.transaction(() => {
      registry.setFact('monitor-starting', '0');
      registry.envelopes.prune(Date.now() - keptEnvelopeMs);
      for (const name of registry.envelopes.counts().keys()) fenceOutbox(context, registry.sessions.get(name));
    });
    for (let goesOn = true; goesOn; await sleep(goesOn ? tickMs : 0)) {
      goesOn = await this.#tick().catch((error) => {
        log(messageOf(error));
        return this.#registryInode() === this.#file;
      });
    }
    await Promise.all(this.#busy.values());
  }

  async #tick(): Promise<boolean> {
    const context = this.#context;
    let goesOn = true;
    if (performance.now() - this.#refreshedAt > refreshMs) {
      this.#refreshedAt = performance.now();
      if (this.reasonToLeave) return false;
      const active = context.registry.sessions.active();
      goesOn = active.length > 0;
      this.#inBackground('', async () => {
        for (const [name, trouble] of await refresh(context, active)) log(`${name}: ${trouble.message}`);
      });
    }
    for (const name of context.registry.envelopes.counts().keys()) this.#deliverTo(name);
    takeStoredAlerts(context);
    await passOnAlerts(context);
    await publish(context);
    return goesOn;
  }

  #deliverTo(name: string): void {
    if (performance.now() < (this.#notBefore.get(name) ?? 0)) return;
    const session = this.#context.registry.sessions.find(name);
    if (session?.status !== 'running') return;
    // A session that has been at one thing for long will probably stay at it.
    this.#notBefore.set(name, performance.now() + Math.min(1000, (Date.now() - session.activitySince) / 20));
    this.#inBackground(name, () => tryAdvance(this.#context, name));
  }

  #inBackground(key: string, work: () => Promise<unknown>): void {
    if (this.#busy.has(key)) return;
    const running = work().catch((error) => isOutdated(error) || log(`${key}: ${messageOf(error)}`));
    this.#busy.set(
      key,
      running.finally(() => this.#busy.delete(key)),
    );
  }

  #registryInode(): number | undefined {
    return statSync(this.#context.paths.registry, { throwIfNoEntry: false })?.ino;
  }
}

export async function runMonitor(context: Context): Promise<void> {
  const monitor = new Monitor(context);
  const lockPath = context.paths.lock('monitor');
  // A monitor of another build finishes what it is typing first.
  let lock = await waitForLock(lockPath, new Deadline(40));
  while (lock) {
    log(`monitor ${process.pid} started`);
    await holding(lock, () => monitor.run());
    const reason = monitor.reasonToLeave;
    log(`monitor ${process.pid} leaves: ${reason ?? 'nothing runs'}`);
    if (reason === 'mam was upgraded') await ensureMonitor(context);
    // A command that launched a session just now saw the lock held, and started no monitor.
    lock = !reason && context.registry.sessions.active().length > 0 ? tryLock(lockPath) : undefined;
  }
}
