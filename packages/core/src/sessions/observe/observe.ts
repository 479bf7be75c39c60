import { isDeepStrictEqual } from 'node:util';
import type { Activity, PaneContext } from '../../adapter/contract.js';
import type { Snapshot } from '../../platform/hosts/host.js';
import type { Pane } from '../../platform/hosts/terminal.js';
import { processTreeOf } from '../../platform/processes/process-table.js';
import { isOutsideSandbox } from '../../platform/sandbox/relay/place.js';
import type { LaunchRecord, Session } from '../../store/session-row.js';
import { runContext } from '../context/adapter-context.js';
import type { LoadedAdapter } from '../context/adapters.js';
import type { Context } from '../context/context.js';
import { reviewAttention } from '../ledger/attention.js';
import { recordFailure } from '../ledger/failures.js';
import { logTurnIfOver } from '../ledger/turns.js';
import type { ReadDialog } from './dialog.js';
import { isNews, readDialog, toStored } from './dialog.js';
import type { Identification } from './identity.js';
import { findConversation, noteIfStored, recordIdentification } from './identity.js';
import type { Live } from './presence.js';
import { locate, recordPane } from './presence.js';

/** A live session at one moment. */
export interface Sight extends Live {
  session: Session;
  adapter: LoadedAdapter;
  activity: Activity;
  dialog: ReadDialog | undefined;
  /** It would take a message, but has not shown that its tools run in its sandbox. */
  isUnconfined: boolean;
  /** What the adapter was shown. */
  run: PaneContext;
}

/** An agent's files can trail its screen, so a pane counts as seen only this long after its last output. */
const settlingMs = 1000;

/** Nothing changes in an agent without a change on its screen, so such a pane needs no second look. */
export function isUnchanged(context: Context, { lookedAt, activity }: Session, { pane }: Live): boolean {
  const isSteady = (activity?.state === 'idle' && !activity.hasBackgroundWork) || activity?.state === 'blocked';
  return (
    isSteady &&
    pane.quietSince !== undefined &&
    lookedAt > pane.quietSince + settlingMs &&
    lookedAt <= context.clock.now()
  );
}

function record(
  context: Context,
  seen: Session,
  live: Live,
  look: { at: number; activity: Activity; dialog?: ReadDialog; pids?: number[]; identified?: Identification },
) {
  const { sessions } = context.registry;
  const { draft, ...rest } = look.activity;
  const activity = JSON.parse(JSON.stringify({ ...rest, hasDraft: draft ? true : undefined }));
  return sessions.fenced(seen, (session) => {
    // Another process has looked since this look began.
    if (session.lookedAt > look.at && session.lookedAt <= context.clock.now()) return session;
    const { launch } = session;
    if (look.pids && launch && !launch.pids) sessions.update(session, { launch: { ...launch, pids: look.pids } });
    if (look.identified) recordIdentification(context, sessions.get(session.name), look.identified, look.at);
    if (session.activity?.state !== activity.state) {
      // An agent is also busy while it starts, which is no turn.
      const beginsTurn = session.activity?.state === 'idle' && activity.state === 'busy';
      const isPersonsTurn = beginsTurn && context.registry.envelopes.inFlight(session.name).length === 0;
      sessions.update(session, {
        activity,
        activitySince: look.at,
        ...(beginsTurn && { isInTurn: 1 }),
        ...(isPersonsTurn && { isJustHandedOver: 0 }),
      });
      logTurnIfOver(context, session.name);
    }
    const { retryAfterLimit: message } = look.activity;
    if (message !== undefined && activity.state === 'busy' && session.failure?.kind !== 'limit')
      recordFailure(context, session, { kind: 'limit', message });
    const dialog = toStored(look.dialog, session.dialog);
    // Most looks find nothing new, and a write would cost each of them a flush to disk.
    const now = { ...sessions.get(session.name), activity, dialog };
    const settles = !isUnchanged(context, session, live) && isUnchanged(context, { ...now, lookedAt: look.at }, live);
    if (!settles && isDeepStrictEqual(now, session)) return session;
    sessions.update(session, { activity, dialog, lookedAt: look.at });
    reviewAttention(context, session.name, { isNewDialog: isNews(dialog, session.dialog) });
    return sessions.get(session.name);
  });
}

/** Where a child's variables may be hidden, only having seen it under the agent tells whose it is once it has detached. */
async function noteDescendants({ processes, registry }: Context, session: Session, { pane }: Live): Promise<void> {
  if (!processes.inGroupsOf) return;
  const all = await processes.all();
  const living = session.descendants.filter(({ pid, start }) =>
    all.some((info) => info.pid === pid && info.start === start),
  );
  // A monitor or a host's server that the agent's command has started is not the agent's to end.
  const own = all.filter(({ command }) => !/monitor\.js |tmux.* -S \S+\/mam-|herdr --session/.test(command));
  const descendants = processTreeOf(own, [pane.pid, ...living.map(({ pid }) => pid)]).map(({ pid, start }) => ({
    pid,
    start,
  }));
  if (!isDeepStrictEqual(descendants, session.descendants))
    registry.sessions.fenced(session, () => registry.sessions.update(session, { descendants }));
}

async function paneOf({ pane: { title } }: Live, snapshot: Snapshot | undefined): Promise<Pane> {
  if (!snapshot) return { title, screen: '', styledScreen: '', lines: [], cursor: undefined };
  return (await import('../../platform/hosts/screen.js')).paneFrom(title, snapshot);
}

/** The adapter's keys and pauses for this pane as it is now. */
export const typingOf = ({ adapter, run }: Sight) => adapter.ask((agent) => agent.typingFor(run));

/** Asks the adapter what a live pane is doing and which conversation it is in, and records both. */
export async function lookAt(
  context: Context,
  row: Session,
  live: Live,
  shown?: { snapshot: Snapshot | undefined; at: number },
): Promise<Sight> {
  const at = shown?.at ?? context.clock.now();
  const adapter = await context.adapters.get(row.agent);
  const pane = await paneOf(live, shown ? shown.snapshot : (await live.host.screens([live.pane]))[0]);
  const seen = await recordPane(context, row, live);
  const launch = seen.launch as LaunchRecord;
  const pids = launch.pids ?? (await context.processes.treeUnder(live.pane.pid)).map(({ pid }) => pid);
  const run = runContext(context, seen, { ...launch, pids }, pane);

  await noteDescendants(context, seen, live);
  const observed = await adapter.ask((agent) => agent.activity(run));
  // Nothing is typed into an agent that is starting.
  const isUnconfined = observed.state === 'idle' && seen.worker !== null && isOutsideSandbox(run.runDir);
  const activity: Activity = isUnconfined ? { state: 'starting' } : observed;
  const dialog = await readDialog(adapter, run, activity);
  const isUp = launch.pids !== null || activity.state === 'idle';
  const identified = isUp ? await findConversation(context, adapter, seen, run) : undefined;
  const session = record(context, seen, live, { at, activity, dialog, identified, pids: isUp ? pids : undefined });
  return {
    ...live,
    session: await noteIfStored(context, adapter, session),
    adapter,
    activity,
    dialog,
    run,
    isUnconfined,
  };
}

/** A fresh look at a session, or `undefined` if it has no live pane. Throws if its host does not answer. */
export async function observe(context: Context, name: string): Promise<Sight | undefined> {
  const session = context.registry.sessions.get(name);
  const at = context.clock.now();
  const presence = await locate(context, session, { withScreen: true });
  if (presence.is === 'unknown') throw presence.error;
  if (presence.is === 'dead') return undefined;
  const { snapshot } = presence.pane;
  return lookAt(context, session, presence, snapshot && { snapshot, at });
}
