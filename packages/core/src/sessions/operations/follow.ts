import type { WaitOptions } from '../../platform/deadline.js';
import type { Context } from '../context/context.js';
import { hasFreshMonitorLook, monitorKeeper } from '../context/ensure-monitor.js';
import type { SessionView } from '../observe/session-view.js';
import { viewer } from '../observe/session-view.js';
import { list } from './list.js';

const lookEveryMs = 250;
/** A branch can change with no write to the registry, and a reader on another machine must hear that this one still answers. */
const heartbeatMs = 5000;

/** What `list` gives, now and after each change. While the monitor looks at the panes, this reads only the registry. */
export async function* followSessions(
  context: Context,
  _options: Pick<WaitOptions, 'signal'> = {},
): AsyncGenerator<SessionView[]> {
  const { clock, signal } = context;
  const keepMonitor = monitorKeeper(context);
  yield await list(context);
  let [version, givenAt] = ['', clock.elapsed()];
  while (!signal?.aborted) {
    await clock.sleep(lookEveryMs, signal);
    const now = context.registry.store.version();
    if (now === version && clock.elapsed() - givenAt < heartbeatMs) continue;
    [version, givenAt] = [now, clock.elapsed()];
    if (context.usedRegistry) await keepMonitor();
    const view = viewer(context);
    yield hasFreshMonitorLook(context)
      ? context.registry.sessions.all().map((session) => view(session))
      : await list(context);
  }
}
