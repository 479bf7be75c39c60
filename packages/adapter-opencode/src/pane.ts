import { basename, join } from 'node:path';
import {
  type Activity,
  type Capture,
  failureFrom,
  findPaths,
  type InUse,
  type PaneContext,
  type RunContext,
  readHookLog,
  readJson,
  type SessionContext,
} from '@multi-agent-mux/core/adapter';
import { databasePath } from './home.js';
import { type ActivityReport, activityFile, markerFile, type PaneEvent } from './report.js';

export function reportOf({ runDir, run }: PaneContext) {
  return run.pids.map((pid) => readJson<ActivityReport>(join(runDir, activityFile(pid)))).find(Boolean);
}

export function activity(context: PaneContext): Activity {
  const { state = 'starting', draft, dialog, retrying } = reportOf(context) ?? {};
  const isLimited = retrying !== undefined && failureFrom(retrying).kind === 'limit';
  return {
    state,
    ...(draft !== undefined && { draft }),
    ...(dialog && { dialog }),
    ...(isLimited && { retryAfterLimit: retrying }),
  };
}

/** The size of the context of the model that answered last, as OpenCode's list of models has it. */
export function reportedWindow({ runDir }: SessionContext): number | undefined {
  return findPaths(runDir, /^activity-\d+\.json$/)
    .map((path) => readJson<ActivityReport>(path)?.contextWindow)
    .find(Boolean);
}

export async function capture(context: RunContext): Promise<Capture> {
  const { events } = await readHookLog<PaneEvent>(context);
  const own = events.flatMap(({ pid, event }) => (context.run.pids.includes(pid) ? event : []));
  const created = new Set(own.map((event) => event.created));
  const trail = own.flatMap(({ opened: id }) => (id ? { id, born: created.has(id) } : []));
  const current = trail.pop();
  if (!current) return { reason: 'OpenCode names a conversation only at its first message' };
  return { ...current, evidence: 'process', earlier: trail };
}

/** Panes of any workspace that are in the conversation, and whatever has a root's database open. */
export async function holders(context: SessionContext, id: string): Promise<InUse['holders']> {
  const { processes, root } = context;
  if (root) return processes.holding([databasePath(context)]);
  const found: InUse['holders'] = [];
  for (const candidate of await processes.all()) {
    const files = candidate.command.includes('opencode') ? await processes.openFiles(candidate.pid) : [];
    if (files.some((path) => basename(path) === markerFile(id))) found.push(candidate);
  }
  return found;
}
