import type { Context } from '../context/context.js';
import { obstacleTo } from '../ledger/outbox.js';
import { lookAt, observe, type Sight } from '../observe/observe.js';
import { collectReplies } from '../observe/replies.js';
import { ifFree, settle } from '../reconcile/exclusive.js';
import { finishTyping, type } from './typing.js';

/** Moves a session's outbox on by as much as it can without waiting for the agent. The caller holds its lock. */
export async function advance(context: Context, seen: Sight): Promise<void> {
  const { envelopes, jobs } = context.registry;
  const { name } = seen.session;
  const before = envelopes.unsettled(name);
  const abandoned = before.find(({ state }) => state === 'typing');
  if (abandoned) return finishTyping(context, seen, abandoned);
  await collectReplies(context, seen.adapter, seen.session);

  const unsettled = envelopes.unsettled(name);
  // A job waits for the one before it, and messages pass it meanwhile.
  const next = unsettled.find(({ state, kind }) => state === 'pending' && (kind !== 'job' || !jobs.heldBy(name)));
  if (!next || obstacleTo(seen.session, unsettled)) return;
  // Reading a reply takes time, in which a person may have begun to type.
  const sight = before.every(({ state }) => state === 'pending') ? seen : await observe(context, name);
  if (sight?.activity.state !== 'idle' || sight.activity.draft || sight.session.conflict) return;
  await type(context, sight, next);
}

/** Advances a session unless another command is busy with it, and says whether it did. Throws if its host does not answer. */
export async function tryAdvance(context: Context, name: string): Promise<boolean> {
  const ran = await ifFree(context, name, async () => {
    const settled = await settle(context, name);
    if (settled?.presence.is === 'unknown') throw settled.presence.error;
    if (settled?.presence.is === 'live')
      await advance(context, await lookAt(context, settled.session, settled.presence));
    return true;
  });
  return ran ?? false;
}
