import { join } from 'node:path';
import type { Context } from '../workspace/context.js';
import { runtimeDir, shortHash } from '../workspace/paths.js';
import type { Host, HostAddress, HostChoice } from './host.js';
import { TmuxHost } from './tmux.js';

type Surroundings = Pick<Context, 'env' | 'processes'>;

/** The server on which a new pane of this workspace starts. */
export async function addressFor({ env, paths }: Context, choice: HostChoice): Promise<HostAddress> {
  // A socket's path holds about 100 bytes, too few for one inside the checkout.
  return { ...choice, socket: join(runtimeDir(env), `${shortHash(paths.root)}.sock`) };
}

export async function openHost({ env, processes }: Surroundings, address: HostAddress): Promise<Host> {
  return new TmuxHost(address, env, processes);
}
