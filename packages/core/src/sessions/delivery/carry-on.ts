import { Deadline } from '../../platform/deadline.js';
import type { Envelope } from '../../store/envelopes.js';
import type { StoredFailure } from '../../store/session-needs.js';
import type { Session } from '../../store/session-row.js';
import type { Context } from '../context/context.js';
import { clearFailure, outageOf, pauseAfter } from '../ledger/failures.js';
import { observe, type Sight, typingOf } from '../observe/observe.js';

// While a limit or a login holds a queue, mam types one thing only: a notice that asks the agent to carry on. It both
// continues the turn that was cut short and shows whether the model answers again, so no queued message is spent on that.

function hasWork({ registry: { envelopes }, work }: Context, { name }: Session, outage: StoredFailure): boolean {
  return outage.cutOurTurn || envelopes.hasPending(name) || work.inHandOf(name) !== undefined;
}

function carryOnText(
  { work, registry }: Context,
  { name }: Session,
  { kind, standDown }: StoredFailure,
  mayHaveForgotten: boolean,
): string {
  const job = work.inHandOf(name);
  if (standDown && !job) return standDown;
  const cause = kind === 'limit' ? 'a usage limit' : 'a lost login';
  const rest = job ? `job ${job.id}` : 'what was left of it, if anything';
  const notice = `Your last turn was cut short by ${cause}. Carry on with ${rest}, and do not repeat what is already done.`;
  const offer = mayHaveForgotten && job && registry.envelopes.lastOffer(name, job.id);
  return offer ? `${notice} Here it is once more.\n\n${offer.text}` : notice;
}

/** Keeps an agent from carrying on by itself as well. Says whether it no longer means to. */
export async function callOffOwnRetry(context: Context, sight: Sight): Promise<boolean> {
  if (sight.activity.retryAfterLimit === undefined) return true;
  await sight.host.press(sight.pane, (await typingOf(sight)).interrupt ?? ['Escape']);
  const isCalledOff = async () => (await observe(context, sight.session.name))?.activity.retryAfterLimit === undefined;
  return Boolean(await new Deadline(5, context.clock).poll(isCalledOff));
}

/** The notice to type now into a held session, if one is due. The caller has just seen it idle with no draft. */
export async function probeIfDue(context: Context, sight: Sight, outage: StoredFailure): Promise<Envelope | undefined> {
  const { sessions, envelopes } = context.registry;
  if (sight.activity.retryAfterLimit !== undefined && hasWork(context, sight.session, outage)) {
    await callOffOwnRetry(context, sight);
    return undefined;
  }
  if (context.clock.now() < outage.retryAt) return undefined;
  const { forgetsFailedMessages = false } = await typingOf(sight);
  return sessions.fenced(sight.session, (session) => {
    const failure = outageOf(session);
    if (!failure) return undefined;
    // Nothing says that a login is good again but a request that succeeds.
    if (!hasWork(context, session, failure))
      return failure.kind === 'limit' ? void clearFailure(context, session) : undefined;
    const earlier = envelopes.find(failure.probe ?? '');
    const probe =
      earlier?.state === 'pending'
        ? earlier
        : envelopes.add(session, {
            kind: 'notice',
            text: carryOnText(context, session, failure, forgetsFailedMessages),
          });
    sessions.update(session, {
      failure: { ...failure, probe: probe.id, retryAt: context.clock.now() + pauseAfter(failure.tries) },
    });
    return probe;
  });
}
