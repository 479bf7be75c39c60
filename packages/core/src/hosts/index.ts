import { join } from 'node:path';
import type { Context } from '../workspace/context.js';
import { runtimeDir, shortHash } from '../workspace/paths.js';
import type { Host, HostAddress, HostChoice } from './host.js';
import { TmuxHost } from './tmux.js';

type Surroundings = Pick<Context, 'env' | 'processes'>;

/** The server on which a new pane of this workspace starts. */
export async function addressFor(
  { env, paths }: Pick<Context, 'env' | 'paths'>,
  choice: HostChoice,
): Promise<HostAddress> {
  if (choice.kind === 'herdr') return (await import('./herdr-server.js')).herdrAddress(env, paths.root, choice);
  // A socket's path holds about 100 bytes, too few for one inside the checkout.
  return { ...choice, socket: join(runtimeDir(env), `${shortHash(paths.root)}.sock`) };
}

export async function openHost({ env, processes }: Surroundings, address: HostAddress): Promise<Host> {
  const Kind = address.kind === 'herdr' ? (await import('./herdr.js')).HerdrHost : TmuxHost;
  return new Kind(address, env, processes);
}
