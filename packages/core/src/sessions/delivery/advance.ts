import type { Envelope } from '../../store/envelopes.js';
import type { Context } from '../context/context.js';
import { reviewAttention } from '../ledger/attention.js';
import { outageOf } from '../ledger/failures.js';
import { obstacleTo } from '../ledger/outbox.js';
import { jobsAwaitedBy } from '../ledger/waits.js';
import { catchUp } from '../observe/digest.js';
import { isDueForHandover } from '../observe/fullness.js';
import { lookAt, observe, type Sight } from '../observe/observe.js';
import { collectReplies } from '../observe/replies.js';
import { ifFree } from '../reconcile/exclusive.js';
import { settle } from '../reconcile/settle.js';
import { brakeIfRunaway } from './brake.js';
import { probeIfDue } from './carry-on.js';
import { clearLeftovers } from './clearing.js';
import { askToRedraw } from './redraw.js';
import { finishTyping, type } from './typing.js';

/** Moves a session's outbox on by as much as it can without waiting for the agent. The caller holds its lock. */
export async function advance(context: Context, seen: Sight): Promise<void> {
  const { envelopes } = context.registry;
  const { name } = seen.session;
  const before = envelopes.inFlight(name);
  const abandoned = before.find(({ state }) => state === 'typing');
  if (abandoned) return finishTyping(context, seen, abandoned);
  await collectReplies(context, seen.adapter, seen.session);

  await askToRedraw(context, seen);
  if (seen.activity.draft && (await clearLeftovers(context, seen))) return;
  if (obstacleTo(seen.session, envelopes.inFlight(name))) return;
  if (!envelopes.hasPending(name) && !outageOf(context.registry.sessions.get(name))) return;

  // A turn that a person began may have met a limit.
  await catchUp(context, seen.adapter, name);
  // Reading a reply takes time, in which a person may have begun to type.
  const sight = before.length === 0 ? seen : await observe(context, name);
  if (sight?.activity.state !== 'idle' || sight.activity.draft || obstacleTo(sight.session, [])) return;
  const next = await chooseNext(context, { ...sight, session: context.registry.sessions.get(name) });
  if (next) await type(context, sight, next);
}

async function chooseNext(context: Context, sight: Sight): Promise<Envelope | undefined> {
  const { envelopes } = context.registry;
  const { session } = sight;
  const outage = outageOf(session);
  if (outage) return probeIfDue(context, sight, outage);
  // A job waits for the one before it, and messages pass it meanwhile.
  const next = envelopes.next(session.name, {
    jobs: context.work.holdsJobsOf(session.name),
    resultsOf: jobsAwaitedBy(context, session.name),
    fromSessions: Boolean(session.isRunaway),
  });
  if (next?.kind === 'onboarding') return next;
  const brief = envelopes.nextBrief(session.name);
  if (brief || isDueForHandover(context, session)) return brief;
  return next && (await brakeIfRunaway(context, session, next)) ? undefined : next;
}

/** The sessions for which `advance` may have something to do. */
export const namesWithWork = ({ registry }: Context) =>
  new Set([...registry.envelopes.counts().keys(), ...registry.sessions.namesInOutage()]);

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
    reviewAttention(context, name);
    return true;
  });
  return ran ?? false;
}
