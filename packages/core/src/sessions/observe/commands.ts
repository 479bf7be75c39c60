import { endFamily, membersOf } from '../../platform/processes/end-processes.js';
import type { Descendant, ProcessInfo } from '../../platform/processes/process-table.js';
import { processTreeOf } from '../../platform/processes/process-table.js';
import type { Session } from '../../store/session-row.js';
import type { Context } from '../context/context.js';

/** The processes of a session's launch, the agent's own among them. */
export async function processesOf({ processes }: Context, { launch, descendants }: Session): Promise<ProcessInfo[]> {
  return launch ? membersOf(processes, { launchId: launch.id, leader: launch.process, descendants }) : [];
}

/** Those that have been started since `before` was noted. */
export async function processesSince(
  context: Context,
  session: Session,
  before: readonly Descendant[],
): Promise<ProcessInfo[]> {
  const isOld = ({ pid, start }: Descendant) =>
    session.launch?.pids?.includes(pid) || before.some((it) => it.pid === pid && it.start === start);
  return (await processesOf(context, session)).filter((info) => !isOld(info));
}

const isShell = ({ command }: ProcessInfo) => /^(\S*\/)?-?(ba|z|da)?sh( |$)/.test(command);

/**
 * Ends the commands that an agent has left running since `before`, such as a server. Its own helpers stay: a process counts
 * only if it has left the agent's tree, or a shell has started it. While the agent is in a turn, only the first kind counts.
 */
export async function endCommandsSince(
  context: Context,
  session: Session,
  before: readonly Descendant[],
): Promise<void> {
  const [all, started] = await Promise.all([processesOf(context, session), processesSince(context, session, before)]);
  const underAgent = processTreeOf(all, [session.launch?.process?.pid ?? 0]);
  const shells = session.activity?.state === 'idle' ? started.filter(isShell).map(({ pid }) => pid) : [];
  const left = started.filter(
    (info) => !underAgent.some(({ pid }) => pid === info.pid) || shells.includes(info.parent),
  );
  await endFamily(context, { launchId: null, leader: null, descendants: left });
}
