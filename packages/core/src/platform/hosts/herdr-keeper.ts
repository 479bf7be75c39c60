import { Deadline } from '../deadline.js';
import { isElsewhere, type ProcessTable } from '../processes/process-table.js';
import type { HerdrClient } from './herdr-client.js';
import type { HostAddress, PaneSpec } from './host.js';

// herdr drops a pane, its screen and its status when its child exits. So that child is a shell, the keeper, which
// outlives the agent. Its command line holds the launch id and later the status: unlike a pane's id or label, that
// cannot be edited and does not come back after a server restart.
const keeper = [
  // A signal for the agent's process group must not take the pane. A handler is not inherited, as "ignore" would be.
  'trap : INT QUIT TERM',
  // Without HERDR_ENV no hook reports the conversation, so herdr has nothing to resume outside the session's root.
  '/usr/bin/env -i /bin/sh "$3" "$TERM"',
  `exec /bin/sh -c 'trap "" INT QUIT TSTP; while :; do /bin/sleep 86400; done' "$0" "$1" "$?" -`,
].join('; ');
const keeperLine = /^\/bin\/sh -c trap .*? mam-pane (\w+) (running|\d+) /;

export function keeperCommand({ launchId, script }: PaneSpec): string[] {
  return ['/bin/sh', '-c', keeper, 'mam-pane', launchId, 'running', script];
}

/** What runs in a pane. Only one that mam started has `launch`. */
export interface Occupant {
  /** Set if the server was not there to ask, which says nothing of the pane. */
  noServer?: 'missing' | 'refused';
  serverPid?: number;
  launch?: { launchId: string; pid: number; exit: string | undefined };
}

/** A shell reports a signal as 128 plus its number. */
const describeExit = (status: number) =>
  status > 128 && status <= 192 ? `signal ${status - 128}` : `status ${status}`;

/** `undefined` while the keeper is between two steps. */
async function look(
  client: HerdrClient,
  processes: ProcessTable,
  { server }: HostAddress,
  paneId: string,
): Promise<Occupant | undefined> {
  const answer = await client.call('pane.process_info', { pane_id: paneId });
  if (typeof answer === 'string') return answer === 'not-found' ? {} : { noServer: answer };
  const info = answer.process_info;
  const pid = info.shell_pid;
  if (!pid) return {};
  const foreground = info.foreground_processes ?? [];
  const local = await processes.get(pid);
  if (local?.command === '') return undefined;
  const seen = keeperLine.exec(local?.command ?? '');
  // From another pid namespace only herdr's word is to be had.
  const isForeign = server !== undefined && isElsewhere(processes, server);
  const reported = isForeign ? foreground.find((entry) => entry.pid === pid)?.argv?.join(' ') : undefined;
  if (isForeign && !local && !reported) return undefined;

  const parent = local && (await processes.get(local.parent));
  // A server that has handed its panes to a newer one leaves them to init.
  const serverPid = parent?.command.includes('herdr') ? parent.pid : undefined;
  const [, launchId, state] = seen ?? keeperLine.exec(reported ?? '') ?? [];
  if (!launchId) return { serverPid };
  if (state !== 'running') return { serverPid, launch: { launchId, pid, exit: describeExit(Number(state)) } };
  if (!seen) return { launch: { launchId, pid, exit: undefined } };

  const near = await Promise.all(foreground.map((entry) => processes.get(entry.pid)));
  const agent =
    near.find((entry) => entry?.parent === pid) ?? (await processes.all()).find((entry) => entry.parent === pid);
  // The child of a keeper that has just moved on is not the agent.
  if (!agent || (await processes.get(pid))?.command !== local?.command) return undefined;
  return { serverPid, launch: { launchId, pid: agent.pid, exit: undefined } };
}

export async function occupantOf(
  client: HerdrClient,
  processes: ProcessTable,
  address: HostAddress,
  paneId: string,
): Promise<Occupant> {
  const occupant = await new Deadline(5).poll(() => look(client, processes, address, paneId), 10);
  if (occupant) return occupant;
  throw client.unreachable(`cannot see what runs in the pane ${paneId}`);
}
