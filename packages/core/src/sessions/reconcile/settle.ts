import { unlinkSync } from 'node:fs';
import type { Deadline } from '../../platform/deadline.js';
import { unlessMissing } from '../../platform/errors.js';
import type { Session } from '../../store/session-row.js';
import type { Context } from '../context/context.js';
import { noteLocation } from '../context/copies.js';
import { finishInterruptedPurge } from '../erase/finish-purge.js';
import { locate, type Presence } from '../observe/presence.js';
import { exclusively } from './exclusive.js';
import { tearDown, undoCreate, undoHandover } from './tear-down.js';

export interface Settled {
  session: Session;
  presence: Presence;
}

/** A launch script deletes itself before it starts the agent. Whoever deletes it first decides. */
function withdrawLaunch({ launch }: Session): boolean {
  return Boolean(launch && !launch.pane && unlessMissing(() => unlinkSync(launch.script) ?? true));
}

/**
 * Finishes or undoes what a killed command began, and tears down a session whose agent has died.
 * Gives `undefined` if no session is left. The caller holds the session's lock.
 */
export async function settle(
  context: Context,
  name: string,
  { withScreen = false } = {},
): Promise<Settled | undefined> {
  noteLocation(context);
  const { sessions } = context.registry;
  let session = sessions.find(name);
  if (!session) return undefined;

  if (session.status === 'running') {
    const wasWithdrawn = withdrawLaunch(session);
    const presence = await locate(context, session, { withScreen });
    if (presence.is === 'unknown') return { session, presence };
    const mustEnd =
      wasWithdrawn ||
      session.intent === 'stop' ||
      session.intent === 'purge' ||
      session.intent === 'handover' ||
      session.launch?.openedInstead;
    if (presence.is === 'live' && !mustEnd) {
      // The onboarding message is in the outbox, so the monitor does the rest of a launch.
      return { session: session.intent ? sessions.update(session, { intent: null }) : session, presence };
    }
    session = await tearDown(context, session, presence);
  }

  if (session.intent === 'create') session = await undoCreate(context, session);
  else if (session.intent === 'handover') session = undoHandover(context, session);
  else if (session.intent === 'purge') session = await finishInterruptedPurge(context, session);
  return session && { session, presence: { is: 'dead' } };
}

/** Runs `work` under the lock, on the row as it is once settled. Throws if the session's host does not answer. */
export function withSession<T>(
  context: Context,
  name: string,
  deadline: Deadline,
  work: (settled: Settled) => Promise<T>,
): Promise<T> {
  context.registry.sessions.get(name);
  return exclusively(context, name, deadline, async () => {
    const settled = (await settle(context, name)) ?? {
      session: context.registry.sessions.get(name),
      presence: { is: 'dead' },
    };
    if (settled.presence.is === 'unknown') throw settled.presence.error;
    return work(settled);
  });
}
