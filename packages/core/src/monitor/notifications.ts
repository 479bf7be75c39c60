import type { Context } from '../context/context.js';
import { eventView } from '../ledger/event-view.js';
import type { EventName, LoggedEvent } from '../registry/events.js';

/** The events that `MAM_NOTIFY_COMMAND` gets. */
const announced: EventName[] = ['job-ended', 'handover-failed', 'session-blocked', 'session-died'];

/** The last event that any process has passed on. Moving it claims the events up to there, so each goes out once. */
const cursorFact = 'notified';

function claimEvents({ registry }: Context, after: number): LoggedEvent[] {
  const unclaimed = () =>
    registry.events.page(Math.max(after, Number(registry.fact(cursorFact) ?? 0)), { names: announced });
  if (unclaimed().length === 0) return [];
  return registry.transaction(() => {
    const events = unclaimed();
    const last = events.at(-1);
    if (last) registry.setFact(cursorFact, `${last.seq}`);
    return events;
  });
}

/**
 * Passes the events after a cursor to `MAM_NOTIFY_COMMAND`. Nothing waits for the command, and its failure is its own.
 * Each process starts from the time that it began, so what happened while none ran is not announced as news.
 */
export async function notify(context: Context, after: number): Promise<void> {
  const { env, paths } = context;
  // An agent's command may be in a sandbox, so it leaves this to the monitor.
  if (!env.MAM_NOTIFY_COMMAND || context.caller) return;
  const inputs = claimEvents(context, after).map((event) => `${JSON.stringify(eventView(context, event))}\n`);
  for (const input of inputs) {
    const { execa } = await import('../system/execa.js');
    const options = { env, input, cwd: paths.workspace, extendEnv: false, reject: false, detached: true };
    execa('/bin/sh', ['-c', env.MAM_NOTIFY_COMMAND], { ...options, stdout: 'ignore', stderr: 'ignore' }).unref();
  }
}
