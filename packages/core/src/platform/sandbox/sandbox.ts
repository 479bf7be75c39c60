import { fileURLToPath } from 'node:url';
import { MamError } from '../errors.js';
import { findProgram, run } from '../run.js';
import type { Environment } from '../variables.js';
import type { Profile } from './profile.js';

export interface Sandbox {
  /** Why this machine cannot confine a command, if a quick trial shows that. */
  findFault(env: Environment): Promise<MamError | undefined>;
  /** The program and arguments that run a shell command under a profile, and its variables. */
  wrap(command: string, profile: Profile, env: Environment): { argv: string[]; env: Environment };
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

export const systemSandbox: Sandbox = {
  findFault,
  wrap: (command, profile, env) => ({
    argv: [process.execPath, entry, JSON.stringify(profile), command],
    env: Object.fromEntries(
      Object.entries(env).filter(
        ([name]) => profile.inherited.includes(name) || isProxyVariable(name) || name === 'HOME',
      ),
    ),
  }),
};
