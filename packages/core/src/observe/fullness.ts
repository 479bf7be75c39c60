import type { Context } from '../context/context.js';
import { holdOf } from '../ledger/failures.js';
import type { Session } from '../registry/session-row.js';
import { currentDigest } from './digest.js';

/** A brief can fill a small context by itself, and a hand-over that fails must not be tried again and again. */
function hasWorkedSinceHandover(
  { registry: { envelopes, events } }: Context,
  { name, handedOverAt }: Session,
): boolean {
  const typed = envelopes.typedAfter(name, handedOverAt);
  // A turn that mam did not begin is a person's.
  return (
    typed.work > 0 ||
    events.page(events.cursorAt(handedOverAt), { session: name, names: ['turn-ended'] }).length > typed.all
  );
}

/** Whether a session is between jobs, with a context that is fuller than its `--handover-at`. Its queue then waits. */
export function isDueForHandover(context: Context, session: Session): boolean {
  const percent = session.launch?.settings?.handoverAt;
  const { contextTokens, contextWindow } = currentDigest(session)?.usage ?? {};
  if (!percent || !contextTokens || !contextWindow || 100 * contextTokens <= percent * contextWindow) return false;
  return !holdOf(session) && !context.registry.jobs.heldBy(session.name) && hasWorkedSinceHandover(context, session);
}
