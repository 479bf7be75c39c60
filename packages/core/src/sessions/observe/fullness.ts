import type { Session } from '../../store/session-row.js';
import type { Context } from '../context/context.js';
import { outageOf } from '../ledger/failures.js';
import { currentDigest } from './digest.js';

/** Whether a session is between jobs, with a context that is fuller than its `--handover-at`. Its queue then waits. */
export function isDueForHandover(context: Context, session: Session): boolean {
  const percent = session.launch?.settings.handoverAt;
  const { contextTokens, contextWindow } = currentDigest(session)?.usage ?? {};
  if (!percent || !contextTokens || !contextWindow || 100 * contextTokens <= percent * contextWindow) return false;
  // A worker is stopped between its jobs, and may never get another.
  if (session.worker && context.work.openFor(session.name).length === 0) return false;
  // A brief can fill a small context by itself, and a hand-over that fails must not be tried again and again.
  return !session.isJustHandedOver && !outageOf(session) && !context.work.inHandOf(session.name);
}
