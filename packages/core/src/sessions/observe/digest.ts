import { isDeepStrictEqual } from 'node:util';
import type { StoredDigest } from '../../store/session-needs.js';
import type { Session } from '../../store/session-row.js';
import type { Totals } from '../../store/tokens.js';
import { sessionContext } from '../context/adapter-context.js';
import type { LoadedAdapter } from '../context/adapters.js';
import type { Context } from '../context/context.js';
import { clearFailure, recordFailure } from '../ledger/failures.js';
import { spentUpTo } from './spending.js';

export const currentDigest = ({ digest, conversation }: Session) =>
  digest && digest.conversation === conversation?.id ? digest : undefined;

/** What a session's conversation has used so far. */
export function totalsOf(session: Session): Totals | undefined {
  const {
    usage: { inputTokens = null, outputTokens = null, cachedTokens = null } = {},
    conversation,
    spent,
  } = currentDigest(session) ?? {};
  return conversation ? { conversation, inputTokens, outputTokens, cachedTokens, ...spent } : undefined;
}

/** What happened in a conversation before this launch opened it says nothing about the present. */
function isNews(session: Session, { latest }: StoredDigest): boolean {
  const earlier = currentDigest(session);
  if (!latest || !session.launch) return false;
  return earlier ? latest.at !== earlier.latest?.at : latest.at >= session.launch.startedAt;
}

/**
 * Reads what the agent has recorded since the last call: its token counts, and how its latest request ended.
 * Gives the row as it is then.
 */
export async function catchUp(context: Context, adapter: LoadedAdapter, name: string): Promise<Session> {
  const { sessions } = context.registry;
  const seen = sessions.get(name);
  const conversation = seen.conversation?.id;
  if (!conversation || seen.status !== 'running') return seen;
  const read = await adapter.ask((agent) =>
    agent.digest?.(sessionContext(context, seen), conversation, structuredClone(currentDigest(seen))),
  );
  if (!read) return seen;
  const spent = await spentUpTo(context, seen, currentDigest(seen), read);
  const digest: StoredDigest = JSON.parse(JSON.stringify({ ...read, conversation, spent, lookedAt: seen.lookedAt }));
  if (isDeepStrictEqual(digest, seen.digest)) return seen;
  const saved = sessions.fenced(seen, (session) => {
    if (!isDeepStrictEqual(session.digest, seen.digest)) return undefined;
    if (isNews(session, digest)) {
      if (digest.latest?.failure) recordFailure(context, session, digest.latest.failure);
      else clearFailure(context, session);
    }
    return sessions.update(session, { digest });
  });
  // Another process has read meanwhile, perhaps less far.
  return saved ?? catchUp(context, adapter, name);
}
