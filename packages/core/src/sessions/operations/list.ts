import { isoTime } from '../../platform/clock.js';
import type { HistoryEntry } from '../../store/events.js';
import type { Session } from '../../store/session-row.js';
import type { Context } from '../context/context.js';
import { type SessionView, viewer } from '../observe/session-view.js';
import { refresh } from '../reconcile/refresh.js';

async function viewsOf(context: Context, rows: () => Session[]): Promise<SessionView[]> {
  const troubles = await refresh(context, context.registry.sessions.active());
  const view = viewer(context);
  return rows().map((session) => view(session, troubles.get(session.name)));
}

export const list = (context: Context) => viewsOf(context, () => context.registry.sessions.all());

export const listActive = (context: Context) =>
  viewsOf(context, () => context.registry.sessions.withoutStoppedWorkers());

export interface SessionDetails extends SessionView {
  /** Oldest first. `at` is an ISO 8601 time. */
  history: (Omit<HistoryEntry, 'at'> & { at: string })[];
}

export async function show(context: Context, name: string): Promise<SessionDetails> {
  const { sessions, events } = context.registry;
  const troubles = await refresh(context, [sessions.get(name)], { evenIfUnchanged: true, withRecords: true });
  return {
    ...viewer(context)(sessions.get(name), troubles.get(name)),
    history: events.historyOf(name).map((entry) => ({ ...entry, at: isoTime(entry.at) })),
  };
}
