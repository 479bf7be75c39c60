import { existsSync, rmSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { MamError } from '../errors.js';
import { writeInto } from '../folders.js';
import { findProgram, run } from '../run.js';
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
  /** What to do so that it starts at boot, if it does not. */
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
  const says = async (question: Manager['stop']) => isInstalled && (await tell(question, env)) === undefined;
  const [isEnabled, isRunning] = await Promise.all([says(manager.isEnabled), says(manager.isRunning)]);
  const startsWithoutLogin = isEnabled && manager.startsWithoutLogin();
  const hint = isEnabled ? manager.adviceOnLogin : 'Run `mam service install`.';
  return {
    manager: manager.name,
    path: manager.path,
    isInstalled,
    isEnabled,
    isRunning,
    startsWithoutLogin,
    hint: startsWithoutLogin ? null : hint,
  };
}

export async function installService(env: UserEnvironment, command: string[]): Promise<ServiceStatus> {
  const manager = managerFor(env);
  if (existsSync(manager.path)) await tell(manager.stop, env);
  writeInto(dirname(manager.path), basename(manager.path), await manager.textFor(command, serviceVariables(env)));
  for (const step of manager.start) {
    const fault = await tell(step, env);
    if (fault)
      throw new MamError(
        'failed',
        `${manager.path} is written, but ${manager.name} has not started it: ${fault}`,
        `Run this again from a login of your own. Where there is no ${manager.name}, have something else run \`mam service run\` at boot.`,
      );
  }
  return serviceStatus(env);
}

/** Loops and sessions go on without it. */
export async function removeService(env: UserEnvironment): Promise<ServiceStatus> {
  const { path, stop } = managerFor(env);
  if (existsSync(path)) await tell(stop, env);
  rmSync(path, { force: true });
  return serviceStatus(env);
}
