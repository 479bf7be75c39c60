import { join } from 'node:path';
import { shortHash } from '../hashes.js';
import { type Paths, runtimeDir } from '../paths.js';
import type { ProcessTable } from '../processes/process-table.js';
import type { Environment } from '../variables.js';
import type { Host, HostAddress, HostChoice } from './host.js';
import { TmuxHost } from './tmux.js';

/** The server on which a new pane of this workspace starts. */
export async function addressFor(
  { env, paths }: { env: Environment; paths: Paths },
  choice: HostChoice,
): Promise<HostAddress> {
  if (choice.kind === 'herdr') return (await import('./herdr.js')).herdrAddress(env, paths.workspace, choice);
  // A socket's path holds about 100 bytes, too few for one inside the checkout.
  return { ...choice, socket: join(runtimeDir(env), `${shortHash(paths.workspace)}.sock`) };
}

export async function openHost(
  { env, processes }: { env: Environment; processes: ProcessTable },
  address: HostAddress,
): Promise<Host> {
  const Kind = address.kind === 'herdr' ? (await import('./herdr.js')).HerdrHost : TmuxHost;
  return new Kind(address, env, processes);
}
