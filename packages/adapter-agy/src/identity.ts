import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import type { Capture, PaneContext, RunContext } from '@multi-agent-mux/core/adapter';
import { activity } from './activity.js';
import { type LaunchLog, readLog } from './log.js';
import { appPath, storedIds, subAgentsOf } from './store.js';

/** A lock file outlives its process, so only an open one counts. */
async function heldLocks({ home, run, processes }: RunContext): Promise<string[]> {
  if (!existsSync(appPath(home, 'presence'))) return [];
  const folder = realpathSync(appPath(home, 'presence'));
  const files = (await Promise.all(run.pids.map((pid) => processes.openFiles(pid)))).flat();
  const locks = files.filter((path) => dirname(path) === folder && path.endsWith('.lock'));
  return [...new Set(locks.map((path) => basename(path, '.lock')))];
}

/** Agy may keep the lock of a conversation that it has left. */
function amongSeveral(context: PaneContext, held: string[], { shown }: LaunchLog): string | undefined {
  // In a turn, the newest lock may be that of a sub-agent whose note is not written yet.
  if (activity(context).state !== 'idle') return undefined;
  // A log that has missed one switch may have missed the last.
  if (held.every((id) => shown.some((entry) => entry.id === id))) {
    return held.find((id) => id === shown.at(-1)?.id);
  }
  const [added, ...others] = held.filter((id) => !context.knownIds.includes(id));
  return others.length === 0 ? added : undefined;
}

/** In a root, a conversation that nothing explains was made by the pane: a nested run uses the real home. */
function unexplained({ root, knownIds }: RunContext, { shown, created }: LaunchLog): string[] {
  if (!root) return [];
  const stored = storedIds(root);
  const explained = [...knownIds, ...created, ...shown.map(({ id }) => id), ...subAgentsOf(root, stored)];
  return stored.filter((id) => !explained.includes(id));
}

export async function capture(context: RunContext): Promise<Capture> {
  const { home, pane, knownIds } = context;
  const locks = pane ? await heldLocks(context) : [];
  const { shown, created } = readLog(context);
  const subAgents = subAgentsOf(home, [...knownIds, ...locks, ...shown.map(({ id }) => id)]);
  const log = { created, shown: shown.filter(({ id }) => !subAgents.includes(id)) };
  const earlier = log.shown.map(({ id }) => ({ id, born: created.has(id) }));

  if (pane) {
    const held = locks.filter((id) => !subAgents.includes(id));
    if (held.length === 0) return { reason: 'agy holds no conversation lock; it takes one at its first message' };
    const id = held.length === 1 ? held[0] : amongSeveral({ ...context, pane }, held, log);
    return id
      ? { id, evidence: 'process', born: created.has(id), earlier }
      : { reason: 'agy holds the locks of several conversations', candidates: held };
  }
  const last = log.shown.at(-1);
  const [only, ...others] = unexplained(context, log);
  if (only && others.length === 0) return { id: only, evidence: 'isolated', earlier };
  if (last) return { ...last, evidence: 'process', born: created.has(last.id), earlier };
  return { reason: 'agy ended before its lock was seen, and the log of that launch names no conversation' };
}
