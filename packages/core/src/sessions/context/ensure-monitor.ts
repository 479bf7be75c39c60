import { existsSync, statSync, utimesSync } from 'node:fs';
import { unlessMissing } from '../../platform/errors.js';
import { tokenVariables } from '../../platform/forge-tokens.js';
import { shortHash } from '../../platform/hashes.js';
import { isLocked } from '../../platform/lock.js';
import { isElsewhere } from '../../platform/processes/process-table.js';
import type { Context } from './context.js';
import { pathWithMam } from './mam-for-agents.js';
import { monitorEntry } from './spawn-monitor.js';

/** The monitor that was started last. */
export interface Appointment {
  pid: number | undefined;
  /** What it was started with. */
  traits: string[];
  /** It announces events from this time on. A monitor that replaces another takes over this time, so that none is skipped. */
  since: number;
  /** It cannot reach the host, as when it was started inside an agent's sandbox. The next command starts another. */
  isCutOff?: boolean;
}

export const appointmentFact = 'supervisor';

export const appointed = ({ registry }: Context): Appointment | undefined =>
  JSON.parse(registry.fact(appointmentFact) ?? 'null') ?? undefined;

export function reportReach(context: Context, isCutOff: boolean): void {
  if (Boolean(appointed(context)?.isCutOff) === isCutOff) return;
  context.registry.transaction(() => {
    const appointment = appointed(context);
    if (appointment?.pid === process.pid)
      context.registry.setFact(appointmentFact, JSON.stringify({ ...appointment, isCutOff }));
  });
}

/** Changes when mam is upgraded, when it or the checkout is moved, and when this Node is deleted. */
export function buildStamp({ paths }: Context): string {
  const stamp = `${monitorEntry} ${statSync(monitorEntry, { throwIfNoEntry: false })?.ctimeMs} ${paths.workspace}`;
  return existsSync(process.execPath) ? stamp : `${stamp} without its Node`;
}

/** A monitor learns these at its start, so one that lacks any is replaced. */
function traitsOf(context: Context, agents?: string[]): string[] {
  const adapters = context.adapters.packages.filter(({ name }) => agents?.includes(name) ?? true);
  // Four digits of a hash show that a token is another, and give nothing of it away.
  const tokens =
    agents || context.caller
      ? []
      : tokenVariables.flatMap((name) =>
          context.env[name] ? `${name} ${shortHash(context.env[name]).slice(0, 4)}` : [],
        );
  return [buildStamp(context), ...adapters.map(({ name, version }) => `${name}@${version}`), ...tokens];
}

/** Starts the workspace's monitor, if a session or a loop runs and no fitting one does. */
export async function ensureMonitor(context: Context): Promise<void> {
  const { registry, paths, processes } = context;
  const active = registry.sessions.active();
  // A monitor started in a sandbox would hold the lock and reach nothing.
  const launches = active.flatMap(({ launch }) => launch ?? []);
  const hasLoops = context.work.needsSupervisor();
  if (launches.every(({ place }) => isElsewhere(processes, place)) && !(hasLoops && launches.length === 0)) return;

  const { pid, traits = [], isCutOff, since = context.beganAt } = appointed(context) ?? {};
  const fits = traitsOf(context, hasLoops ? undefined : active.map(({ agent }) => agent)).every((trait) =>
    traits.includes(trait),
  );
  const isStarting = async () =>
    pid !== undefined && (await processes.get(pid).catch(() => undefined))?.command.includes(monitorEntry);
  if (fits && !isCutOff && (isLocked(paths.lock('monitor')) || (await isStarting()))) return;

  // Where a sandbox forbids `ps` it has no namespace to be known by, and a monitor started there would reach nothing either.
  if (context.caller && !(await processes.get(process.pid).catch(() => undefined))) return;
  // A moved workspace has a monitor of its own, which one for the old path would depose.
  if (context.isDisplaced) return;
  // If mam has been upgraded to another place, the one that running agents call could not open this registry.
  if (!fits) pathWithMam(context);
  registry.transaction(() => {
    // Another command has just done this.
    if (appointed(context)?.pid !== pid) return;
    const appointment: Appointment = {
      pid: context.machine.startMonitor(context),
      traits: traitsOf(context),
      since,
    };
    registry.setFact(appointmentFact, JSON.stringify(appointment));
  });
}

/** The monitor looks every two seconds. */
const freshLookMs = 10_000;

/** Notes that the monitor has just checked every session. The date of its lock does that without a write to the registry. */
export function noteMonitorLook({ paths, clock }: Context): void {
  const now = new Date(clock.now());
  unlessMissing(() => utimesSync(paths.lock('monitor'), now, now));
}

/** Whether the rows are what the monitor has just seen. */
export function hasFreshMonitorLook({ paths, clock }: Context): boolean {
  const lookedAt = statSync(paths.lock('monitor'), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return Math.abs(clock.now() - lookedAt) < freshLookMs;
}

const keepEveryMs = 2000;

/** The monitor does the typing and notices a death. A long wait calls this function again and again, so that there is one. */
export function monitorKeeper(context: Context): () => Promise<void> {
  let checkedAt = Number.NEGATIVE_INFINITY;
  return async () => {
    if (context.clock.elapsed() - checkedAt < keepEveryMs) return;
    context.requireInPlace();
    const hasChecked = Number.isFinite(checkedAt);
    checkedAt = context.clock.elapsed();
    if (hasChecked && hasFreshMonitorLook(context) && isLocked(context.paths.lock('monitor'))) return;
    await ensureMonitor(context.forOperation(context.signal));
  };
}
