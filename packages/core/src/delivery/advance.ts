import type { Context } from '../context/context.js';
import { obstacleTo } from '../ledger/outbox.js';
import { jobsAwaitedBy } from '../ledger/waits.js';
import { lookAt, observe, type Sight } from '../observe/observe.js';
import { collectReplies } from '../observe/replies.js';
import { ifFree, settle } from '../reconcile/exclusive.js';
import { clearLeftovers } from './clearing.js';
import { askToRedraw } from './redraw.js';
import { finishTyping, type } from './typing.js';

/** Moves a session's outbox on by as much as it can without waiting for the agent. The caller holds its lock. */
export async function advance(context: Context, seen: Sight): Promise<void> {
  const { envelopes, jobs } = context.registry;
  const { name } = seen.session;
  const before = envelopes.inFlight(name);
  const abandoned = before.find(({ state }) => state === 'typing');
  if (abandoned) return finishTyping(context, seen, abandoned);
  await collectReplies(context, seen.adapter, seen.session);

  await askToRedraw(context, seen);
  if (seen.activity.draft && (await clearLeftovers(context, seen))) return;
  if (obstacleTo(seen.session, envelopes.inFlight(name))) return;
  // A job waits for the one before it, and messages pass it meanwhile.
  const next = envelopes.next(name, { jobs: Boolean(jobs.heldBy(name)), resultsOf: jobsAwaitedBy(context, name) });
  if (!next) return;
  // Reading a reply takes time, in which a person may have begun to type.
  const sight = before.length === 0 ? seen : await observe(context, name);
  if (sight?.activity.state !== 'idle' || sight.activity.draft || obstacleTo(sight.session, [])) return;
  await type(context, sight, next);
}

/** Advances a session unless another command is busy with it, and says whether it did. Throws if its host does not answer. */
export async function tryAdvance(context: Context, name: string): Promise<boolean> {
  const ran = await ifFree(context, name, async () => {
    const at = context.clock.now();
    const settled = await settle(context, name, { withScreen: true });
    if (settled?.presence.is === 'unknown') throw settled.presence.error;
    if (settled?.presence.is !== 'live') return true;
    const { snapshot } = settled.presence.pane;
    const sight = await lookAt(context, settled.session, settled.presence, snapshot && { snapshot, at });
    await (sight.session.launch?.openedInstead ? settle(context, name) : advance(context, sight));
    return true;
  });
  return ran ?? false;
}
