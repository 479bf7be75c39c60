import { existsSync, rmSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { quote } from 'shlex';
import { systemClock } from '../clock.js';
import { MamError } from '../errors.js';
import { writeInto } from '../folders.js';
import { findProgram, outputOf, run } from '../run.js';
import type { Environment, UserEnvironment } from '../variables.js';
import type { Manager } from './managers.js';
import { managerFor } from './managers.js';
import { serviceVariables } from './variables.js';

export interface ServiceStatus {
  manager: Manager['name'];
  path: string;
  isInstalled: boolean;
  /** The manager will start it. */
  isEnabled: boolean;
  isRunning: boolean;
  startsWithoutLogin: boolean;
  /** What to do so that it runs and starts at boot, if it does not. */
  hint: string | null;
}

/** Gives what went wrong, if anything did. */
async function tell([program, ...args]: Manager['stop'], env: Environment): Promise<string | undefined> {
  if (!(await findProgram(program, env))) return `${program} is not on PATH`;
  const { status, stderr } = await run(program, args, { env, timeoutMs: 30_000 });
  return status === 0 ? undefined : `\`${[program, ...args].join(' ')}\` failed: ${stderr.trim()}`;
}

export async function serviceStatus(env: UserEnvironment): Promise<ServiceStatus> {
  const manager = managerFor(env);
  const isInstalled = existsSync(manager.path);
  const [program, ...args] = manager.isRunning;
  const isEnabled = isInstalled && (await tell(manager.isEnabled, env)) === undefined;
  const isRunning = isInstalled && manager.runningSign.test(await outputOf(program, args, { env }));
  const startsWithoutLogin = isEnabled && manager.startsWithoutLogin();
  const ifEnabled = isRunning
    ? !startsWithoutLogin && manager.adviceOnLogin
    : `See ${manager.log} for why it does not run, and run \`mam service install\` again.`;
  return {
    manager: manager.name,
    path: manager.path,
    isInstalled,
    isEnabled,
    isRunning,
    startsWithoutLogin,
    hint: isEnabled ? ifEnabled || null : 'Run `mam service install`.',
  };
}

/** An upgrade of Node can delete the folder that it runs from, and with it mam. The service's PATH then has the new ones. */
function commandFor(executable: string): string[] {
  const [node, mam] = [process.execPath, executable].map(quote);
  const attempts = [
    `[ -x ${node} ] && [ -f ${mam} ] && exec ${node} ${mam}`,
    `[ -f ${mam} ] && exec node ${mam}`,
    'exec mam',
  ];
  return ['/bin/sh', '-c', attempts.map((it) => `${it} service run`).join('; ')];
}

/** `executable` is the CLI's `mam.js`. */
export async function installService(env: UserEnvironment, executable: string): Promise<ServiceStatus> {
  const manager = managerFor(env);
  if (existsSync(manager.path)) await tell(manager.stop, env);
  writeInto(
    dirname(manager.path),
    basename(manager.path),
    await manager.textFor(commandFor(executable), serviceVariables(env)),
  );
  for (const step of manager.start) {
    const fault = await tell(step, env);
    if (fault)
      throw new MamError(
        'failed',
        `${manager.path} is written, but ${manager.name} has not started it: ${fault}`,
        `Run this again from a login of your own. Where there is no ${manager.name}, have something else run \`mam service run\` at boot.`,
      );
  }
  // launchd returns before it has started the job.
  for (let polls = 0; polls < 10 && !(await serviceStatus(env)).isRunning; polls++) await systemClock.sleep(200);
  return serviceStatus(env);
}

/** Loops and sessions go on without it. */
export async function removeService(env: UserEnvironment): Promise<ServiceStatus> {
  const { path, stop } = managerFor(env);
  if (existsSync(path)) await tell(stop, env);
  rmSync(path, { force: true });
  return serviceStatus(env);
}
