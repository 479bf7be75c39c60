import { basename, join } from 'node:path';
import {
  type Activity,
  type Capture,
  findPaths,
  type InUse,
  type Lenient,
  type PaneContext,
  type RunContext,
  readHookLog,
  readJson,
  type SessionContext,
} from '@multi-agent-mux/core/adapter';
import { markerFile, type Opening, type Report, reportFile } from './report.js';
import { isAboutTrust, selectorOn } from './screen.js';

export function reportOf({ runDir, run }: PaneContext): Lenient<Report> | undefined {
  return run.pids.map((pid) => readJson<Report>(join(runDir, reportFile(pid)))).find(Boolean);
}

/** The report of the running pi that is in this conversation, for calls that are shown no pane. */
export async function liveReport(context: SessionContext, id: string): Promise<Lenient<Report> | undefined> {
  for (const path of findPaths(context.runDir, /^report-\d+\.json$/)) {
    const report = readJson<Report>(path);
    const pid = Number(basename(path).replace(/\D/g, ''));
    if (report?.conversationId === id && (await context.processes.get(pid))) return report;
  }
  return undefined;
}

export function activity(context: PaneContext): Activity {
  const { state = 'starting', draft, dialog } = reportOf(context) ?? {};
  if (state !== 'starting') return { state, ...(draft !== undefined && { draft }), ...(dialog && { dialog }) };
  // Pi asks about a folder before it starts the extensions.
  const selector = selectorOn(context.pane);
  return selector ? { state: 'blocked', dialog: isAboutTrust(selector) ? 'trust' : 'other' } : { state };
}

export async function capture(context: RunContext): Promise<Capture> {
  const { events, at } = await readHookLog<Opening>(context);
  const own = events.flatMap(({ pid, event }) => (context.run.pids.includes(pid) ? event : []));
  const born = new Set(own.filter((opening) => opening.born).map(({ id }) => id));
  const trail = own.flatMap(({ id }) => (id ? { id, born: born.has(id) } : []));
  const current = trail.at(-1);
  if (!current) return { reason: "mam's extension has not reported from this pi" };
  return { ...current, evidence: 'process', earlier: trail.filter(({ id }) => id !== current.id), at };
}

/** The panes, of any workspace, that are in the conversation. */
export async function inUseHints({ processes }: SessionContext, id: string): Promise<InUse> {
  const holders: InUse['holders'] = [];
  for (const candidate of await processes.all()) {
    const files = /(^|\/)pi(\s|$)/.test(candidate.command) ? await processes.openFiles(candidate.pid) : [];
    if (files.some((path) => basename(path) === markerFile(id))) holders.push(candidate);
  }
  return { holders, hint: 'Quit that pi with /quit, then run the command again.' };
}
