import type { Context } from '../context/context.js';
import type { Sight } from '../observe/observe.js';

/** A shorter time is a frame being drawn, and after a longer one more signals would not help. */
const unreadableMs = { from: 3000, to: 15_000 };

/** An agent that misses a change of its terminal's size leaves a cut-off screen, until something makes it draw again. */
export async function askToRedraw({ processes, clock }: Context, { session, activity, pane }: Sight): Promise<void> {
  const ready = session.launch?.pids;
  const lasted = clock.now() - session.activitySince;
  const isUnreadable = activity.state === 'unknown' || activity.state === 'starting';
  if (!ready || !isUnreadable || lasted < unreadableMs.from || lasted > unreadableMs.to) return;
  for (const { pid } of await processes.treeUnder(pane.pid)) if (ready.includes(pid)) processes.signal(pid, 'SIGWINCH');
}
