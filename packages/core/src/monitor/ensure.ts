import { closeSync, openSync, statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { isLocked } from '../lock.js';
import { isElsewhere } from '../processes/process-table.js';
import type { Context } from '../workspace/context.js';

// The bundler puts every chunk beside the entry points.
const entry = fileURLToPath(new URL('./monitor.js', import.meta.url));

/** A monitor that was started this recently may not have taken its lock yet. */
const startingMs = 3000;

const maxLogBytes = 1024 * 1024;

/** Changes when mam is upgraded or moved. */
export function buildStamp(): string {
  const stats = statSync(entry, { throwIfNoEntry: false });
  return `${entry} ${stats?.ctimeMs}`;
}

/** Starts the workspace's monitor if a session runs and there is none, or only one of another build. */
export async function ensureMonitor(context: Context): Promise<void> {
  const { registry, paths, processes, env, surroundings } = context;
  const launches = registry.sessions.active().flatMap(({ launch }) => launch ?? []);
  // A monitor started in a sandbox would hold the lock and reach nothing.
  if (launches.every(({ place }) => isElsewhere(processes, place))) return;
  const stamp = buildStamp();
  const isServed = () => registry.fact('monitor-build') === stamp && isLocked(paths.lock('monitor'));
  if (isServed()) return;

  const isOurTurn = registry.transaction(() => {
    const sinceStart = Date.now() - Number(registry.fact('monitor-starting') ?? 0);
    if (isServed() || (sinceStart >= 0 && sinceStart < startingMs)) return false;
    registry.setFact('monitor-build', stamp);
    registry.setFact('monitor-starting', String(Date.now()));
    return true;
  });
  if (!isOurTurn) return;

  const { spawn } = await import('node:child_process');
  const isFull = (statSync(paths.monitorLog, { throwIfNoEntry: false })?.size ?? 0) > maxLogBytes;
  const log = openSync(paths.monitorLog, isFull ? 'w' : 'a', 0o600);
  // Small heaps: it runs for weeks, and holds next to nothing.
  const args = ['--max-semi-space-size=1', entry, paths.root, surroundings.executable ?? []].flat();
  spawn(process.execPath, args, { cwd: '/', env, detached: true, stdio: ['ignore', log, log] })
    .on('error', (error) => context.warn(`Could not start the monitor: ${error.message}`))
    .unref();
  closeSync(log);
}
