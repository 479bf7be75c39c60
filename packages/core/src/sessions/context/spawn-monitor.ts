import { spawn } from 'node:child_process';
import { closeSync, existsSync, lstatSync, openSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Paths } from '../../platform/paths.js';
import type { Environment } from '../../platform/variables.js';

// The bundler puts every chunk beside the entry points.
export const monitorEntry = fileURLToPath(new URL('./monitor.js', import.meta.url));

const maxLogBytes = 1024 * 1024;

interface Starter {
  paths: Paths;
  env: Environment;
  surroundings: { executable: string | undefined };
  warn(message: string): void;
}

/** Starts a monitor process that outlives this one, and gives its pid. */
export function spawnMonitor(starter: Starter): number | undefined {
  const { paths, env, surroundings } = starter;
  const old = lstatSync(paths.monitorLog, { throwIfNoEntry: false });
  // A sandboxed agent may write in this folder, and could leave a link to a file that it may not write.
  if (old && (old.size > maxLogBytes || !old.isFile())) rmSync(paths.monitorLog, { force: true });
  const log = openSync(paths.monitorLog, 'a', 0o600);
  // A small heap: it runs for weeks, and holds next to nothing.
  const args = [
    '--max-semi-space-size=1',
    '--optimize-for-size',
    monitorEntry,
    paths.workspace,
    surroundings.executable ?? [],
  ].flat();
  // An upgrade of Node can delete this one. The PATH then has the new one.
  const node = existsSync(process.execPath) ? process.execPath : 'node';
  const child = spawn(node, args, { cwd: '/', env, detached: true, stdio: ['ignore', log, log] });
  child.on('error', (error) => starter.warn(`Could not start the monitor: ${error.message}`)).unref();
  closeSync(log);
  return child.pid;
}
