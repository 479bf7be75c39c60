import { messageOf } from '../platform/errors.js';
import { tryLock, withLock } from '../platform/lock.js';
import { Context } from '../sessions/context/context.js';
import { appointed, appointmentFact, buildStamp, ensureMonitor } from '../sessions/context/ensure-monitor.js';
import { fenceOutbox } from '../sessions/ledger/outbox.js';
import { tidyCleanCheckouts } from '../sessions/worktrees/clean-checkouts.js';
import type { WorkContext } from '../work/context.js';
import { goesOnByItself, hasLiveLoops } from '../work/loops/engine/liveness.js';
import { workloadOf } from '../work/workload.js';
import { Supervisor } from './supervisor.js';
import { Wakefulness } from './wakefulness.js';
import { Watchdog } from './watchdog.js';

// The process in which the supervisor runs. A workspace has one at a time.

/** One step of a loop follows on another, and each would wait for a tick. So ticks are quick for a while after a write. */
const tickMs = { usual: 200, quick: 50, quickFor: 1000 };

const logged = new Set<string>();

/** A fault that lasts would otherwise fill the log. */
export function log(message: string): void {
  if (logged.has(message)) return;
  if (logged.size > 100) logged.clear();
  logged.add(message);
  console.log(`${new Date().toISOString()} ${message}`);
}

const departures = {
  idle: 'nothing runs',
  upgraded: 'mam was upgraded',
  moved: 'the registry was moved or replaced',
  deposed: 'another monitor has taken over',
};
type Departure = keyof typeof departures;

const isAppointed = (context: WorkContext) => appointed(context)?.pid === process.pid;

/** Gives a function that says why this monitor should give way, if it should. */
function departureWatcher(context: WorkContext): () => Departure | undefined {
  const stamp = buildStamp(context);
  return () => {
    if (context.isDisplaced) return 'moved';
    if (buildStamp(context) !== stamp) return 'upgraded';
    return isAppointed(context) ? undefined : 'deposed';
  };
}

async function supervise(
  context: WorkContext,
  since: number,
  mustLeave: () => Departure | undefined,
  watchdog: Watchdog,
): Promise<Departure> {
  const { registry, clock } = context;
  const [supervisor, wakefulness] = [new Supervisor(context, since), new Wakefulness(context)];
  registry.transaction(() => {
    for (const name of registry.envelopes.counts().keys()) fenceOutbox(context, registry.sessions.get(name));
  });
  await tidyCleanCheckouts(context).catch((error) => log(messageOf(error)));
  let [departure, version, checkedAt, writtenAt] = [mustLeave(), '', 0, 0];
  while (!departure) {
    try {
      // Most ticks find nothing new, and should cost next to nothing.
      if (context.isDisplaced || registry.store.version() !== version || clock.elapsed() - checkedAt > 2000) {
        if (registry.store.version() !== version) writtenAt = clock.elapsed();
        [departure, version, checkedAt] = [mustLeave(), registry.store.version(), clock.elapsed()];
        if (departure) break;
        if (hasLiveLoops(context)) watchdog.arm();
        else watchdog.disarm();
        wakefulness.set(goesOnByItself(context));
      }
      if (!(await supervisor.tick())) departure = 'idle';
    } catch (error) {
      log(messageOf(error));
    }
    if (!departure) await clock.sleep(clock.elapsed() - writtenAt < tickMs.quickFor ? tickMs.quick : tickMs.usual);
  }
  await supervisor.leave();
  // The death of the last session is news too.
  if (departure === 'idle') await supervisor.announce();
  return departure;
}

export async function runMonitor(context: WorkContext): Promise<void> {
  // The transaction waits for that of the command which has started this process, and is appointing it.
  const appointment = context.registry.transaction(() => appointed(context));
  if (appointment?.pid !== process.pid) return;
  const [mustLeave, watchdog] = [departureWatcher(context), new Watchdog(context)];
  if (hasLiveLoops(context)) watchdog.arm();
  // The monitor that this one replaces finishes what it is typing first, however long that takes.
  const lock = await context
    .deadline(Number.POSITIVE_INFINITY)
    .poll(() => tryLock(context.paths.lock('monitor')) ?? mustLeave(), 15);
  if (typeof lock === 'object') log(`monitor ${process.pid} started`);
  const departure =
    typeof lock === 'object'
      ? await withLock(lock, () => supervise(context, appointment.since, mustLeave, watchdog))
      : (lock as Departure);
  log(`monitor ${process.pid} leaves: ${departures[departure]}`);
  // A command that launched a session just now may have seen this monitor and started none, so it steps down and checks.
  if (departure === 'idle')
    context.registry.transaction(() => isAppointed(context) && context.registry.removeFact(appointmentFact));
  if (departure === 'idle' || departure === 'upgraded')
    await ensureMonitor(new Context(context.surroundings, workloadOf));
  watchdog.disarm();
}
