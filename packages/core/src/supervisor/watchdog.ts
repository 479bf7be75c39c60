import { type ChildProcess, spawn } from 'node:child_process';
import { monitorEntry } from '../sessions/context/spawn-monitor.js';
import type { WorkContext } from '../work/context.js';

/** The first argument with which the monitor's program only makes sure that a monitor runs. */
export const reviveFlag = '--revive';

// It waits on a pipe that only the monitor holds. The pipe closes without a word only if the monitor dies. The paths are
// variables, so that whoever looks for the monitor by its command line does not find this too.
const script = `read -r word || { set -- "$MAM_NODE" "$MAM_ENTRY" ${reviveFlag} "$MAM_FOR" \${MAM_PROGRAM:+"$MAM_PROGRAM"}; unset MAM_NODE MAM_ENTRY MAM_FOR MAM_PROGRAM; sleep 1; exec "$@"; }`;

/** A shell that starts the monitor again if that is killed. */
export class Watchdog {
  readonly #context: WorkContext;
  #shell: ChildProcess | undefined;

  constructor(context: WorkContext) {
    this.#context = context;
  }

  /** Also replaces a shell that has been killed. */
  arm(): void {
    if (this.#shell) return;
    const { env, paths, surroundings } = this.#context;
    const variables = {
      MAM_NODE: process.execPath,
      MAM_ENTRY: monitorEntry,
      MAM_FOR: paths.workspace,
      MAM_PROGRAM: surroundings.executable,
    };
    const shell = spawn('/bin/sh', ['-c', script, 'mam-watchdog'], {
      cwd: '/',
      env: { ...env, ...variables },
      detached: true,
      stdio: ['pipe', 'ignore', 'inherit'],
    });
    const forget = () => {
      if (this.#shell === shell) this.#shell = undefined;
    };
    shell.on('exit', forget).on('error', forget);
    shell.stdin?.on('error', () => undefined);
    this.#shell = shell;
  }

  disarm(): void {
    this.#shell?.stdin?.end('leave\n');
    this.#shell = undefined;
  }
}
