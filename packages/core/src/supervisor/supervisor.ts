import { setTimeout as delay } from 'node:timers/promises';
import { followGitInit } from '../git/state-dir.js';
import { messageOf } from '../platform/errors.js';
import { noteMonitorLook, reportReach } from '../sessions/context/ensure-monitor.js';
import { publish } from '../sessions/context/publish.js';
import { namesWithWork, tryAdvance } from '../sessions/delivery/advance.js';
import { pruneIfDue } from '../sessions/ledger/pruning.js';
import { isDueForHandover } from '../sessions/observe/fullness.js';
import { isHostOutOfReach } from '../sessions/observe/presence.js';
import { isOutdated, refresh } from '../sessions/reconcile/refresh.js';
import { settleCutOffMove } from '../sessions/worktrees/moves.js';
import type { StepAttempt } from '../store/attempts.js';
import type { Session } from '../store/session-row.js';
import type { WorkContext } from '../work/context.js';
import { collectResult } from '../work/loops/agents/results.js';
import { stopWorkers } from '../work/loops/agents/workers.js';
import { driveLoop } from '../work/loops/engine/drive.js';
import { idleKeeper } from '../work/loops/engine/idle.js';
import { hasLiveLoops, isTraceDue } from '../work/loops/engine/liveness.js';
import { admit, nextToAdmit } from '../work/loops/engine/queue.js';
import { queueStateOf } from '../work/loops/engine/queue-state.js';
import { skipSleep } from '../work/loops/engine/sleep.js';
import { freeIdleSlots, holdOn } from '../work/loops/engine/slots.js';
import { traceFlakes } from '../work/loops/gates/flakes.js';
import { probeHaltedQueue } from '../work/loops/probe.js';
import { purgeOldWorkers } from '../work/loops/prune.js';
import { reviewRun } from '../work/loops/runs.js';
import { advancePlans } from '../work/runs/acceptance.js';
import { isFollowDue, takeNewIssues } from '../work/runs/follow.js';
import { notify } from './notifications.js';
import { PollPace } from './poll-pace.js';
import { carryIfDue } from './unattended.js';

const refreshMs = 2000;
/** A loop is looked at after each write to the registry, and at least this often. */
const driveMs = 1000;

/** Even a session at rest is reviewed this often. */
const fullReviewMs = 30_000;
const purgeMs = 3600_000;
/** A host that hangs must not hold up the loops. */
const lookPatienceMs = 1000;

/** What the supervisor has learnt from one version of the registry. It holds until the next write. */
interface Seen {
  version: string;
  active?: Session[];
  awaitedLate?: StepAttempt[];
  hasNoMessages?: boolean;
  drivenAt?: number;
  fullyReviewedAt?: number;
}

/** The one authority that carries work on. Each tick compares the record with the world, and then starts what is due. */
export class Supervisor {
  readonly #context: WorkContext;
  readonly #newsAfter: number;
  /** One session's slow agent must not hold up the others. */
  readonly #busy = new Map<string, Promise<unknown>>();
  readonly #pace: PollPace;
  /** Ends a check that is running, which the next supervisor runs again. */
  readonly #leaving = new AbortController();
  readonly #keepIdleTime: () => void;
  #refreshedAt = Number.NEGATIVE_INFINITY;
  #purgedAt = Number.NEGATIVE_INFINITY;
  #seen: Seen = { version: '' };

  /** It announces the events from the time `since` on. */
  constructor(context: WorkContext, since: number) {
    this.#newsAfter = context.registry.events.cursorAt(since);
    this.#context = context;
    this.#pace = new PollPace(context);
    this.#keepIdleTime = idleKeeper(context);
  }

  /** Says whether there is anything left to supervise. With `isLookDue`, it looks at the sessions even if it has just done so. */
  async tick({ isLookDue = false } = {}): Promise<boolean> {
    const context = this.#context;
    const looks = isLookDue || context.clock.elapsed() - this.#refreshedAt > refreshMs;
    if (looks) await this.#look();
    const seen = this.#current();
    const now = context.clock.elapsed();
    if (seen.drivenAt === undefined || looks || now - seen.drivenAt >= driveMs) {
      seen.drivenAt = now;
      this.#driveLoops();
      await this.announce();
    }
    if (!seen.hasNoMessages) {
      const names = namesWithWork(context);
      for (const name of names) this.#deliverTo(name);
      seen.hasNoMessages = names.size === 0;
    }
    return !looks || this.#active().length > 0 || hasLiveLoops(context);
  }

  announce(): Promise<void> {
    reviewRun(this.#context);
    return notify(this.#context, this.#newsAfter);
  }

  /** Waits for all that the ticks so far have started. */
  async rest(): Promise<void> {
    while (this.#busy.size > 0) await Promise.all(this.#busy.values());
  }

  leave(): Promise<void> {
    this.#leaving.abort();
    return this.rest();
  }

  #current(): Seen {
    const version = this.#context.registry.store.version();
    if (version !== this.#seen.version) this.#seen = { version };
    return this.#seen;
  }

  #active(): Session[] {
    const seen = this.#current();
    seen.active ??= this.#context.registry.sessions.active();
    return seen.active;
  }

  async #look(): Promise<void> {
    const context = this.#context;
    this.#refreshedAt = context.clock.elapsed();
    const [active, seen] = [this.#active(), this.#current()];
    const looked = this.#inBackground('look', () => this.#refresh(active, seen));
    await Promise.race([looked, delay(lookPatienceMs, undefined, { ref: false })]);
    this.#pace.forgetAllBut(new Set(active.map(({ name }) => name)));
    for (const session of this.#active()) {
      if (isDueForHandover(context, session)) this.#deliverTo(session.name);
      if (session.worker && session.status === 'running' && queueStateOf(context).isPaused)
        this.#pause(session.worker.loop);
    }
    // A named session can still give the result that its loop has stopped waiting for.
    this.#current().awaitedLate ??= context.registry.attempts.awaitedLate();
    for (const attempt of this.#seen.awaitedLate ?? [])
      void this.#inBackground(`result ${attempt.seq}`, () => collectResult(context, attempt));
    if (context.clock.elapsed() - this.#purgedAt < purgeMs) return;
    this.#purgedAt = context.clock.elapsed();
    void this.#inBackground('purge', () => purgeOldWorkers(context));
  }

  async #refresh(active: Session[], seen: Seen): Promise<void> {
    const context = this.#context;
    const now = context.clock.elapsed();
    const skipResting = seen.fullyReviewedAt !== undefined && now - seen.fullyReviewedAt < fullReviewMs;
    if (!skipResting) seen.fullyReviewedAt = now;
    const troubles = await refresh(context, active, { withRecords: true, skipResting });
    for (const [name, trouble] of troubles) context.warn(`${name}: ${trouble.message}`);
    reportReach(context, active.length > 0 && active.every(({ name }) => isHostOutOfReach(troubles.get(name))));
    if (![...troubles.values()].some(isHostOutOfReach)) noteMonitorLook(context);
    await followGitInit(context);
    await settleCutOffMove(context);
    pruneIfDue(context);
    await publish(context, { everyChange: true });
  }

  /** `down` cannot stop a worker that was only just being started. */
  #pause(id: string): void {
    void this.#inBackground(`loop ${id}`, () => stopWorkers(this.#context, this.#context.registry.loops.get(id)));
  }

  #driveLoops(): void {
    const context = this.#context;
    const { loops } = context.registry;
    skipSleep(context);
    this.#keepIdleTime();

    freeIdleSlots(context);
    probeHaltedQueue(context);
    advancePlans(context);
    if (nextToAdmit(context)) context.registry.transaction(() => admit(context));
    const [now, { isPaused }] = [context.clock.now(), queueStateOf(context)];
    if (!isPaused && isFollowDue(context)) void this.#inBackground('follow', () => takeNewIssues(context));
    if (!isPaused && isTraceDue(context))
      void this.#inBackground('flakes', () => traceFlakes(context.forOperation(this.#leaving.signal)));
    const due = isPaused ? [] : [...loops.dueIds(now), ...loops.forgeDueIds(now)];
    for (const id of [...due, ...loops.untidyIds()])
      void this.#inBackground(`loop ${id}`, async () => {
        for (const name of await driveLoop(context.forOperation(this.#leaving.signal), id)) this.#deliverTo(name);
      });
  }

  #deliverTo(name: string): void {
    const context = this.#context;
    const session = context.registry.sessions.find(name);
    if (session?.status !== 'running' || this.#leaving.signal.aborted) return;
    const hasOnlyHeldJob = holdOn(context, name) && !context.registry.envelopes.next(name, { jobs: true });
    if (hasOnlyHeldJob || !this.#pace.takeTurn(session)) return;
    void this.#inBackground(`session ${name}`, async () => {
      if (!(await this.#pace.needsScreen(session))) return;
      await tryAdvance(context, name);
      await carryIfDue(context, name);
    });
  }

  #inBackground(key: string, work: () => Promise<unknown>): Promise<unknown> {
    const running =
      this.#busy.get(key) ??
      work()
        .catch((error) => isOutdated(error) || this.#context.warn(`${key}: ${messageOf(error)}`))
        .finally(() => this.#busy.delete(key));
    this.#busy.set(key, running);
    return running;
  }
}
