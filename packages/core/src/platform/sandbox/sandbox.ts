import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { MamError } from '../errors.js';
import { findProgram, run } from '../run.js';
import type { Environment } from '../variables.js';
import type { Profile } from './profile.js';
import { failedToStart } from './refusals.js';
import { ready, type WorkerPlace } from './relay/place.js';
import { writePrograms } from './relay/programs.js';

/** What the process that owns a sandbox is to do. */
export type Order = { profile: Profile } & ({ command: string } | { place: WorkerPlace });

export interface Sandbox {
  /** Why this machine cannot confine a command, if a quick trial shows that. */
  findFault(env: Environment): Promise<MamError | undefined>;
  /** The program and arguments that run a shell command under a profile, and its variables. */
  wrap(command: string, profile: Profile, env: Environment): { argv: string[]; env: Environment };
  /** Starts a worker's sandbox, which lasts until the processes with the launch's mark in `env` are ended. */
  open(place: WorkerPlace, profile: Profile, env: Environment): Promise<void>;
}

/** By program, the package that has it. */
const packages: Partial<Record<NodeJS.Platform, Record<string, string>>> = {
  linux: { bwrap: 'bubblewrap', socat: 'socat', rg: 'ripgrep' },
  darwin: { rg: 'ripgrep' },
};

const noSandbox = (cause: string, remedy: string) =>
  new MamError('refused', `This machine has no working sandbox: ${cause}.`, remedy);

async function findFault(env: Environment): Promise<MamError | undefined> {
  const needed = packages[process.platform];
  if (!needed) return noSandbox(`mam has none for ${process.platform}`, 'Use Linux or macOS.');
  const missing: string[] = [];
  for (const [program, name] of Object.entries(needed)) if (!(await findProgram(program, env))) missing.push(name);
  const install = `${process.platform === 'linux' ? 'sudo apt install' : 'brew install'} ${missing.join(' ')}`;
  if (missing.length > 0) return noSandbox(`it lacks ${missing.join(', ')}`, `Install that, as with \`${install}\`.`);
  if (!needed.bwrap) return undefined;
  const namespaces = ['--unshare-user', '--unshare-net', '--unshare-pid'];
  const { status, stderr } = await run('bwrap', [...namespaces, '--ro-bind', '/', '/', '--proc', '/proc', 'true'], {
    env,
  });
  if (status === 0) return undefined;
  return noSandbox(
    `user namespaces seem to be restricted (${stderr.trim().split('\n')[0]})`,
    'On Ubuntu 24.04 and later, run `sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0`, and keep that in /etc/sysctl.d. A container must allow them.',
  );
}

// The bundler puts every chunk beside the entry points.
const entry = fileURLToPath(new URL('./sandbox.js', import.meta.url));

/** The runtime sends allowed requests on through the user's own proxy, and gives the command other values for these. */
const isProxyVariable = (name: string) => /^(https?|all|no)_proxy$/i.test(name);

function ownerFor(order: Order, env: Environment) {
  const isNeeded = (name: string) => order.profile.inherited.includes(name) || isProxyVariable(name) || name === 'HOME';
  return {
    argv: [process.execPath, entry, JSON.stringify(order)],
    env: Object.fromEntries(Object.entries(env).filter(([name]) => isNeeded(name))),
  };
}

async function open(place: WorkerPlace, profile: Profile, given: Environment): Promise<void> {
  writePrograms(place, profile);
  const { argv, env } = ownerFor({ profile, place }, given);
  const owner = spawn(process.execPath, argv.slice(1), {
    ...{ env, cwd: '/', detached: true },
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [line = 'its process has ended'] = await Promise.race([
    once(createInterface(owner.stdout), 'line'),
    once(owner, 'close').then(() => []),
  ]);
  owner.stdout.destroy();
  owner.unref();
  if (line !== ready)
    throw new MamError(
      'failed',
      `The sandbox did not start: ${line.replace(failedToStart, '').trim()}`,
      'Run `mam doctor`.',
    );
}

export const systemSandbox: Sandbox = {
  findFault,
  wrap: (command, profile, env) => ownerFor({ profile, command }, env),
  open,
};
