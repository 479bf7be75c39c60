import type { WaitOptions } from '../../platform/deadline.js';
import { monitorKeeper } from '../../sessions/context/ensure-monitor.js';
import { refresh } from '../../sessions/reconcile/refresh.js';
import type { LoggedEvent } from '../../store/events.js';
import { userConfigOf } from '../../store/settings/user-config.js';
import type { WorkContext } from '../context.js';
import type { Notice } from './notices.js';
import { noticeOf } from './notices.js';
import type { EventView } from './view.js';
import { eventView } from './view.js';

export interface EventOptions {
  /** Only the events whose `seq` is greater. */
  after?: number;
  /** Of the events so far, only the last so many. */
  last?: number;
  session?: string;
}

export interface EventStreamOptions extends EventOptions, Pick<WaitOptions, 'signal'> {
  /** Go on with each new event, until `signal` is aborted. */
  follow?: boolean;
}

const followEveryMs = 100;
/** Notices are for people, and are followed all day. */
const noticesEveryMs = 500;

function requireKnown(context: WorkContext, session: string, follow: boolean): void {
  const { sessions, events } = context.registry;
  if (sessions.find(session) || events.page(0, { session }).length > 0) return;
  if (follow) context.warn(`There is no session named "${session}" yet.`);
  else sessions.get(session);
}

/** From now on, each thing that a person should hear of, unless they have turned notifications off. */
export async function* streamNotices(
  context: WorkContext,
  _options: Pick<WaitOptions, 'signal'> = {},
): AsyncGenerator<Notice> {
  for await (const event of loggedEvents(context, { last: 0, follow: true }, noticesEveryMs)) {
    const notice = noticeOf(context, event);
    if (notice && (await userConfigOf(context)).notify) yield notice;
  }
}

/** The event log, oldest first. */
export async function* streamEvents(context: WorkContext, options: EventStreamOptions = {}): AsyncGenerator<EventView> {
  for await (const event of loggedEvents(context, options)) yield eventView(context, event);
}

async function* loggedEvents(
  context: WorkContext,
  options: EventStreamOptions,
  everyMs = followEveryMs,
): AsyncGenerator<LoggedEvent> {
  const { after = 0, last, session, follow = false } = options;
  if (session !== undefined) requireKnown(context, session, follow);
  // A death that nobody has noticed yet belongs in the answer.
  await refresh(context, context.registry.sessions.active());
  let cursor = Math.max(after, last === undefined ? 0 : context.registry.events.cursorBeforeLast(last, session));
  const keepMonitor = monitorKeeper(context);
  while (!context.signal?.aborted) {
    const page = context.registry.events.page(cursor, { session });
    for (const event of page) {
      cursor = event.seq;
      yield event;
    }
    if (page.length > 0) continue;
    if (!follow) return;
    await keepMonitor();
    await context.clock.sleep(everyMs, context.signal);
  }
}
