import { statSync } from 'node:fs';
import { followGitInit } from '../git/state-dir.js';
import { Deadline } from '../platform/deadline.js';
import { messageOf } from '../platform/errors.js';
import { waitForLock, withLock } from '../platform/lock.js';
import { Context } from '../sessions/context/context.js';
import {
  appointed,
  buildStamp,
  ensureMonitor,
  noteMonitorLook,
  reportReach,
} from '../sessions/context/ensure-monitor.js';
import { publish } from '../sessions/context/publish.js';
import { namesWithWork, tryAdvance } from '../sessions/delivery/advance.js';
import { fenceOutbox } from '../sessions/ledger/outbox.js';
import { pruneIfDue } from '../sessions/ledger/pruning.js';
import { isDueForHandover } from '../sessions/observe/fullness.js';
import { isHostOutOfReach } from '../sessions/observe/presence.js';
import { isOutdated, refresh } from '../sessions/reconcile/refresh.js';
import { settleCutOffMove } from '../sessions/worktrees/moves.js';
import type { Session } from '../store/session-row.js';
import type { WorkContext } from '../work/context.js';
import { driveLoop } from '../work/loops/steps.js';
import { workloadOf } from '../work/workload.js';
import { notify } from './notifications.js';
import { carryIfDue } from './unattended.js';

const tickMs = 200;
const refreshMs = 2000;
/** Even a session at rest is reviewed this often. */
const fullReviewMs = 30_000;

/**
 * Names the monitor that the others give way to. A monitor writes it itself, because one that was merely started may
 * never run: a command of an older release starts its own, which cannot open this registry.
 */
const leaderFact = 'leadingMonitor';

const upgraded = 'mam was upgraded';

const logged = new Set<string>();

/** A fault that lasts would otherwise fill the log. */
export function log(message: string): void {
  if (logged.has(message)) return;
  if (logged.size > 100) logged.clear();
  logged.add(message);
  console.log(`${new Date().toISOString()} ${message}`);
}

/** What the monitor has learnt from one version of the registry. It holds until the next write. */
interface Known {
  version: string;
  active?: Session[];
  hasNoWork?: boolean;
  fullyReviewedAt?: number;
}

class Monitor {
  readonly #context: WorkContext;
  readonly #stamp: string;
  readonly #file: number | undefined;
  readonly #newsAfter: number;
  /** One session's slow agent must not hold up the others. */
  readonly #busy = new Map<string, Promise<unknown>>();
  readonly #notBefore = new Map<string, number>();
  /** Ends a check that is running, which the next monitor runs again. */
  readonly #leaving = new AbortController();
  #refreshedAt = Number.NEGATIVE_INFINITY;
  #known: Known = { version: '' };

  constructor(context: WorkContext, since: number) {
    this.#newsAfter = context.registry.events.cursorAt(since);
    this.#context = context;
    this.#stamp = buildStamp(context);
    this.#file = this.#registryInode();
  }

  /** Why this monitor should give way, if it should. */
  get reasonToLeave(): string | undefined {
    if (this.#registryInode() !== this.#file) return 'the registry was moved or replaced';
    if (buildStamp(this.#context) !== this.#stamp) return upgraded;
    return this.#context.registry.fact(leaderFact) === `${process.pid}` ? undefined : 'another monitor has taken over';
  }

  async run(): Promise<void> {
    const context = this.#context;
    const { registry } = context;
    registry.transaction(() => {
      for (const name of registry.envelopes.counts().keys()) fenceOutbox(context, registry.sessions.get(name));
    });
    for (let goesOn = true; goesOn; await context.clock.sleep(goesOn ? tickMs : 0)) {
      goesOn = await this.#tick().catch((error) => {
        log(messageOf(error));
        return this.#registryInode() === this.#file;
      });
    }
    this.#leaving.abort();
    await Promise.all(this.#busy.values());
    // The death of the last session is news too.
    if (!this.reasonToLeave) await notify(context, this.#newsAfter);
  }

  /** Says whether the monitor goes on. */
  async #tick(): Promise<boolean> {
    const context = this.#context;
    const version = context.registry.store.version();
    if (version !== this.#known.version) this.#known = { version };
    const known = this.#known;
    const isRefreshDue = context.clock.elapsed() - this.#refreshedAt > refreshMs;
    if (known.hasNoWork && !isRefreshDue) return true;
    if (this.reasonToLeave) return false;

    let goesOn = true;
    if (isRefreshDue) {
      this.#refreshedAt = context.clock.elapsed();
      known.active ??= context.registry.sessions.active();
      const { active } = known;
      goesOn = active.length > 0;
      for (const session of active) if (isDueForHandover(context, session)) this.#deliverTo(session.name);
      this.#inBackground('', () => this.#refresh(active, known));
    }
    if (known.hasNoWork) return goesOn;
    const [loops, names] = [context.registry.loops.runningIds(), namesWithWork(context)];
    for (const id of loops) this.#drive(id);
    for (const name of names) this.#deliverTo(name);
    await notify(context, this.#newsAfter);
    known.hasNoWork = loops.length === 0 && names.size === 0;
    return goesOn;
  }

  async #refresh(active: Session[], known: Known): Promise<void> {
    const context = this.#context;
    const now = context.clock.elapsed();
    const skipResting = known.fullyReviewedAt !== undefined && now - known.fullyReviewedAt < fullReviewMs;
    if (!skipResting) known.fullyReviewedAt = now;
    const troubles = await refresh(context, active, { withRecords: true, skipResting });
    for (const [name, trouble] of troubles) log(`${name}: ${trouble.message}`);
    reportReach(context, active.length > 0 && active.every(({ name }) => isHostOutOfReach(troubles.get(name))));
    if (![...troubles.values()].some(isHostOutOfReach)) noteMonitorLook(context);
    await followGitInit(context);
    await settleCutOffMove(context);
    pruneIfDue(context);
    await publish(context, { everyChange: true });
  }

  #drive(id: string): void {
    this.#inBackground(`loop ${id}`, async () => {
      for (const name of await driveLoop(this.#context.forOperation(this.#leaving.signal), id)) {
        this.#notBefore.delete(name);
        if (!this.#leaving.signal.aborted) this.#deliverTo(name);
      }
    });
  }

  #deliverTo(name: string): void {
    if (this.#context.clock.elapsed() < (this.#notBefore.get(name) ?? 0)) return;
    const session = this.#context.registry.sessions.find(name);
    if (session?.status !== 'running') return;
    // A session that has been at one thing for long will probably stay at it.
    this.#notBefore.set(
      name,
      this.#context.clock.elapsed() + Math.min(1000, (this.#context.clock.now() - session.activitySince) / 20),
    );
    this.#inBackground(name, async () => {
      await tryAdvance(this.#context, name);
      await carryIfDue(this.#context, name);
    });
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

export async function runMonitor(context: WorkContext): Promise<void> {
  // The transaction waits for that of the command which has started this process, and is appointing it.
  const appointment = context.registry.transaction(() => {
    const found = appointed(context);
    if (found?.pid !== process.pid) return undefined;
    context.registry.setFact(leaderFact, `${process.pid}`);
    return found;
  });
  if (!appointment) return;
  const monitor = new Monitor(context, appointment.since ?? context.beganAt);
  // The monitor that this one replaces finishes what it is typing first.
  const lock = await waitForLock(context.paths.lock('monitor'), new Deadline(120));
  if (!lock) return;
  log(`monitor ${process.pid} started`);
  await withLock(lock, () => monitor.run());
  const reason = monitor.reasonToLeave;
  log(`monitor ${process.pid} leaves: ${reason ?? 'nothing runs'}`);
  if (reason && reason !== upgraded) return;
  // A command that has launched a session just now saw this monitor, and started none.
  context.registry.transaction(
    () => appointed(context)?.pid === process.pid && context.registry.setFact('monitor', '{}'),
  );
  await ensureMonitor(new Context(context.surroundings, workloadOf));
}
