import type { Clock } from '../clock.js';
import { Deadline } from '../deadline.js';
import { MamError } from '../errors.js';
import type { Descendant, ProcessInfo } from './process-table.js';
import { fateOf, type ProcessIdentity, type ProcessTable, processTreeOf } from './process-table.js';

/** Set in every pane. It still marks a descendant that has detached, or whose parent was killed. */
export const launchVariable = 'MAM_LAUNCH';

interface Means {
  processes: ProcessTable;
  clock: Clock;
}

export interface Family {
  launchId: string | null;
  leader: ProcessIdentity | null;
  descendants?: Descendant[];
}

/** Every living process that descends from one launch. */
export async function membersOf(
  table: ProcessTable,
  { launchId, leader, descendants = [] }: Family,
): Promise<ProcessInfo[]> {
  const tops = (launchId === null ? [] : await table.withVariable(launchVariable, launchId)).map(({ pid }) => pid);
  if (leader && (await fateOf(table, leader)) === 'alive') tops.push(leader.pid);
  const all = await table.all();
  tops.push(
    ...descendants.flatMap(({ pid, start }) =>
      all.some((info) => info.pid === pid && info.start === start) ? pid : [],
    ),
  );
  const tree = processTreeOf(all, tops).map(({ pid }) => pid);
  const grouped = (await table.inGroupsOf?.(tree)) ?? [];
  return processTreeOf(all, [...tree, ...grouped.map(({ pid }) => pid)]).filter(({ pid }) => pid !== process.pid);
}

async function stillAlive(table: ProcessTable, processes: ProcessInfo[]): Promise<ProcessInfo[]> {
  const now = await Promise.all(processes.map(({ pid }) => table.get(pid)));
  return processes.filter(({ start }, index) => now[index]?.start === start);
}

async function signalAndWait(
  { processes: table, clock }: Means,
  targets: ProcessInfo[],
  signal: NodeJS.Signals,
  seconds: number,
) {
  for (const { pid } of await stillAlive(table, targets)) {
    table.signal(pid, signal);
    // A paused process acts on SIGTERM only once it runs again.
    table.signal(pid, 'SIGCONT');
  }
  await new Deadline(seconds, clock).poll(async () => (await stillAlive(table, targets)).length === 0, 5);
}

/** Lets the agent shut down by itself, then ends whatever it left. */
export async function endFamily(means: Means, family: Family): Promise<void> {
  const table = means.processes;
  let members = await membersOf(table, family);
  const leader = members.filter(({ pid }) => pid === family.leader?.pid);
  await signalAndWait(means, leader, 'SIGTERM', 10);
  // The second SIGKILL is for children that were born while the first was on its way.
  for (const signal of ['SIGTERM', 'SIGKILL', 'SIGKILL'] as const) {
    if (members.length === 0) return;
    await signalAndWait(means, members, signal, 2);
    members = [...(await stillAlive(table, members)), ...(await membersOf(table, family))];
  }
  const [survivor] = members;
  if (survivor) {
    const message = `Process ${survivor.pid} (${survivor.command}) outlived SIGKILL.`;
    throw new MamError('timeout', message, 'It may be waiting on a disk. Run the command again.');
  }
}
