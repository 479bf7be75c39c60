import { join } from 'node:path';
import {
  type Capture,
  findPaths,
  type InUse,
  type RunContext,
  readHookLog,
  readJson,
  type SessionContext,
} from '@multi-agent-mux/core/adapter';

export interface PidFile {
  pid: number;
  sessionId: string;
  procStart: string;
  startedAt: number;
  status: string;
  statusUpdatedAt: number;
  waitingFor: string;
}

/** The pid file of the pane's own process. SIGKILL leaves such files behind, so its date must fit the launch. */
export function ownPidFile({ home, run }: RunContext) {
  return run.pids
    .map((pid) => readJson<PidFile>(join(home, 'sessions', `${pid}.json`)))
    .find((file) => file?.startedAt && file.startedAt >= run.startedAt && file.startedAt <= run.aliveUntil);
}

export async function capture(context: RunContext): Promise<Capture> {
  // Only this launch was given the hook, so a nested run is not in the log. A clean exit removes the pid file, but not the log.
  const { events, at } = await readHookLog<{ session_id: string; source: string }>(context);
  const trail = events.flatMap(({ event: { session_id: id, source = '' } }) =>
    id ? { id, born: ['startup', 'clear', 'fork'].includes(source) } : [],
  );
  const fromPidFile = ownPidFile(context)?.sessionId;
  const id = fromPidFile ?? trail.at(-1)?.id;
  if (!id) return { reason: 'Claude Code left no pid file and ran no hook' };
  return { id, evidence: 'process', earlier: trail, at: fromPidFile ? undefined : at };
}

/** A transcript is not held open, so only pid files tell who is in a conversation. */
export async function holders({ home, processes }: SessionContext, id: string): Promise<InUse['holders']> {
  const found: InUse['holders'] = [];
  for (const path of findPaths(home, 'sessions', /^\d+\.json$/)) {
    const { pid, sessionId, procStart } = readJson<PidFile>(path) ?? {};
    const owner = pid && sessionId === id ? await processes.get(pid) : undefined;
    // Start times can be compared only where both come from /proc.
    if (owner && (/^\d+$/.test(owner.start) ? owner.start === procStart : owner.command.includes('claude')))
      found.push(owner);
  }
  return found;
}
