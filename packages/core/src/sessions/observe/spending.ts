import type { Digest, Usage } from '../../adapter/signals.js';
import type { StoredDigest } from '../../store/session-needs.js';
import type { Session } from '../../store/session-row.js';
import { userConfigOf } from '../../store/settings/user-config.js';
import type { Context } from '../context/context.js';

/** Adds the tokens between two readings of a conversation to what it has spent. Only a loop's are priced. */
export async function spentUpTo(
  context: Context,
  session: Session,
  before: StoredDigest | undefined,
  { usage = {} }: Digest,
): Promise<StoredDigest['spent']> {
  const earlier = before?.usage;
  const spent = before?.spent ?? { cost: 0, unpriced: (earlier?.inputTokens ?? 0) + (earlier?.outputTokens ?? 0) };
  const added = (field: Exclude<keyof Usage, 'model'>) => Math.max(0, (usage[field] ?? 0) - (earlier?.[field] ?? 0));
  const [input, output] = [added('inputTokens'), added('outputTokens')];
  if (input + output === 0) return spent;
  const unpriced = { ...spent, unpriced: spent.unpriced + input + output };
  if (!usage.model || !(session.worker || context.work.inHandOf(session.name)?.loop)) return unpriced;

  // Some prices rise with the size of a request, so these tokens count as several requests of the latest size.
  const requests = Math.max(1, Math.round(input / (usage.contextTokens || input || 1)));
  const cached = Math.min(input, added('cachedTokens'));
  const written = Math.min(input - cached, added('cacheWriteTokens'));
  const [{ costOf }, { prices }] = await Promise.all([import('../../platform/prices.js'), userConfigOf(context)]);
  const each = { cached: cached / requests, written: written / requests, output: output / requests };
  const cost = costOf({ ...each, input: Math.max(input / requests, each.cached + each.written) }, usage.model, prices);
  return cost === undefined ? unpriced : { ...spent, cost: spent.cost + cost * requests };
}
