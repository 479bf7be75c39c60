import { isoTime } from '../../platform/clock.js';
import type { HistoryEntry } from '../../store/events.js';
import type { Context } from '../context/context.js';
import { type SessionView, viewer } from '../observe/session-view.js';
import { refresh } from '../reconcile/refresh.js';

export async function list(context: Context): Promise<SessionView[]> {
  const { sessions } = context.registry;
  const troubles = await refresh(context, sessions.active());
  const view = viewer(context);
  return sessions.all().map((session) => view(session, troubles.get(session.name)));
}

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
