import { basename, join } from 'node:path';
import {
  type Capture,
  findPaths,
  type InUse,
  type RunContext,
  readHookLog,
  readJson,
  type SessionContext,
  type Sighting,
} from '@multi-agent-mux/core/adapter';
import { markerFile, type Switch } from './observer.js';
import { continuationsOf, isSubAgent, query } from './store.js';

/** Times in Hermes's files are seconds since the epoch. */
interface Lease {
  session_id: string;
  pid: number;
  started_at: number;
  updated_at: number;
}

interface Trail {
  /** Oldest first. */
  sightings: Sighting[];
  evidence: 'process' | 'isolated';
  at?: number;
}

const creators = ['new_session', '_handle_branch_command'];

const isDuring = ({ run }: RunContext, seconds = 0) =>
  seconds * 1000 >= run.startedAt && seconds * 1000 <= run.aliveUntil;

const leases = ({ home }: SessionContext) =>
  readJson<{ entries: Lease[] }>(join(home, 'runtime', 'active_sessions.json'))?.entries ?? [];

const breadcrumb = (path: string) => readJson<{ session_id: string; ts: number }>(path) ?? {};

/** The breadcrumb of the terminal that a live process has open. */
async function breadcrumbOf({ home, processes }: SessionContext, pid: number) {
  const terminals = new Set((await processes.openFiles(pid)).filter((path) => /^\/dev\/(pts\/|ttys)\d+$/.test(path)));
  const [terminal] = terminals;
  if (!terminal || terminals.size > 1) return {};
  return breadcrumb(join(home, 'terminal-sessions', `tty${terminal.replaceAll('/', '-')}`));
}

async function fromObserver(context: RunContext): Promise<Trail | undefined> {
  const { events } = await readHookLog<Switch>(context);
  const sightings = events.flatMap(({ pid, event: { id, by = '' } }) =>
    id && context.run.pids.includes(pid) ? { id, born: creators.includes(by) } : [],
  );
  return sightings.length > 0 ? { sightings, evidence: 'process' } : undefined;
}

/** Once the pane is gone, its terminal may be anyone's. Only in a root is a lone breadcrumb still its own. */
async function fromBreadcrumb(context: RunContext): Promise<Trail | undefined> {
  const { pane, root, run } = context;
  const all =
    pane && run.pids[0]
      ? [await breadcrumbOf(context, run.pids[0])]
      : (root ? findPaths(root, 'terminal-sessions', /^tty-/) : []).map(breadcrumb);
  const [only, another] = all.filter(({ ts }) => isDuring(context, ts));
  if (!only?.session_id || another) return undefined;
  return { sightings: [{ id: only.session_id }], evidence: pane ? 'process' : 'isolated', at: (only.ts ?? 0) * 1000 };
}

/** Some builds leave a lease on the id of the launch, so it proves a conversation only until that has ended. */
function fromLease(context: RunContext): Trail | undefined {
  const lease = leases(context).find(
    ({ pid = 0, started_at }) => context.run.pids.includes(pid) && isDuring(context, started_at),
  );
  const id = lease?.session_id;
  if (!id) return undefined;
  const wasLeft = `SELECT 1 FROM sessions WHERE id = ? AND end_reason IN ('new_session', 'branched', 'resumed_other')
    AND ended_at * 1000 >= ?`;
  if (query(context, wasLeft, id, context.run.startedAt).length > 0) return undefined;
  return { sightings: [{ id }], evidence: 'process', at: (lease.updated_at ?? 0) * 1000 };
}

function spokenInSinceLaunch(context: RunContext): string[] {
  const sql = `SELECT id FROM sessions WHERE NOT ${isSubAgent}
    AND EXISTS (SELECT 1 FROM messages WHERE session_id = sessions.id AND timestamp >= ?)`;
  return query<{ id: string }>(context, sql, context.run.startedAt / 1000).map(({ id }) => id);
}

export async function capture(context: RunContext): Promise<Capture> {
  const trail = (await fromObserver(context)) ?? (await fromBreadcrumb(context)) ?? fromLease(context);
  const sightings = (trail?.sightings ?? []).flatMap((sighting) => [
    sighting,
    ...continuationsOf(context, sighting.id).map(({ id, started_at }) => ({ id, born: isDuring(context, started_at) })),
  ]);
  const id = sightings.at(-1)?.id;
  if (!trail || !id)
    return { reason: 'Hermes has not said which conversation it is in', candidates: spokenInSinceLaunch(context) };
  const born = sightings.some((sighting) => sighting.id === id && sighting.born);
  return { id, born, evidence: trail.evidence, at: trail.at, earlier: sightings.filter((other) => other.id !== id) };
}

export async function holders(context: SessionContext, id: string): Promise<InUse['holders']> {
  const { processes } = context;
  // A lease outlives a killed process, whose pid may now be another program's.
  const leased = leases(context).flatMap(({ session_id, pid }) => (session_id === id && pid) || []);
  const found: InUse['holders'] = [];
  for (const candidate of (await processes.all()).filter(({ command }) => command.includes('hermes'))) {
    const isInIt =
      leased.includes(candidate.pid) ||
      (await processes.openFiles(candidate.pid)).some((path) => basename(path) === markerFile(id));
    if (isInIt) found.push(candidate);
  }
  return found;
}
