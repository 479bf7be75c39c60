import type { Activity } from '../../adapter/contract.js';
import { Deadline } from '../../platform/deadline.js';
import type { Envelope } from '../../store/envelopes.js';
import { sessionContext } from '../context/adapter-context.js';
import type { Context } from '../context/context.js';
import { markFailed, markUnconfirmed } from '../ledger/outbox.js';
import { isReadyToSubmit, pasteFor, withoutMentions } from '../ledger/text.js';
import type { Sight } from '../observe/observe.js';
import { observe, typingOf } from '../observe/observe.js';
import { confirm } from '../observe/replies.js';
import { clearOwnText } from './clearing.js';

/** For the paste to show in the input box, and again for the receipt. */
const patienceSeconds = 15;

/** An Enter that has had no effect for this long, with our text still in the box, was lost. */
const lostEnterMs = 3000;

/** A screen that was caught half drawn can look like a menu, so only a dialog that lasts this long counts. */
const lastingDialogMs = 1000;
/** An agent that is at work for this long without recording the message is running a slow hook. */
const slowHookMs = 1500;

/** How the typing of an envelope ended, if not with its receipt. A failed one has certainly not reached the model. */
type Setback = { is: 'unconfirmed' | 'failed'; reason: string };

function record(context: Context, { session }: Sight, envelope: Envelope, { is, reason }: Setback): void {
  context.registry.sessions.fenced(session, () => {
    (is === 'failed' ? markFailed : markUnconfirmed)(context, envelope, reason);
    if (envelope.kind === 'job') context.work.notDelivered(envelope, reason);
  });
}

/** If the agent has turned the message down, takes it off its screen and gives the setback. */
async function findRefusal(context: Context, sight: Sight, envelope: Envelope): Promise<Setback | undefined> {
  const conversationId = envelope.conversation ?? sight.session.conversation?.id;
  if (!conversationId) return undefined;
  const sent = { conversationId, cursor: envelope.cursor, nonce: envelope.id };
  const said = await sight.adapter.ask((agent) => agent.refusalOf(sight.run, sent));
  if (said === undefined) return undefined;
  const { discardRefused } = await typingOf(sight);
  // The record comes a moment before the screen shows what the agent does with the text.
  const showsIt = ({ state, draft }: Activity) => (discardRefused ? state === 'blocked' : Boolean(draft));
  const after = await new Deadline(1, context.clock).poll(async () => {
    const now = await observe(context, sight.session.name);
    return now && showsIt(now.activity) && now;
  });
  if (after && discardRefused) await after.host.press(after.pane, discardRefused);
  else if (after) await clearOwnText(context, after, envelope);
  return {
    is: 'failed',
    reason: `${sight.session.agent} refused it: ${said.replace(/\s+/g, ' ').trim().slice(0, 500).replace(/\.$/, '')}`,
  };
}

/**
 * Takes a claimed envelope as far as it can go now. Enter is pressed only straight after a look that shows an idle
 * agent with this text in its input box: at a dialog, Enter approves a tool call.
 */
async function submit(
  context: Context,
  first: Sight,
  envelope: Envelope,
  wasJustPasted: boolean,
): Promise<Setback | undefined> {
  const { clock, registry } = context;
  const { adapter, host, pane, session } = first;
  const paste = pasteFor(envelope);
  // Whoever was killed while typing may just have pressed Enter.
  let enteredAt = wasJustPasted ? undefined : envelope.typedAt;
  let enters = 0;
  let wasTaken = Boolean(envelope.wasTaken);
  let deadline = new Deadline(patienceSeconds, clock);
  const unconfirmed = (reason: string): Setback => ({ is: 'unconfirmed', reason });

  for (; !deadline.passed; await clock.sleep(10)) {
    // The agent's record is cheaper to read than its screen, and usually has the message at once.
    if (enters > 0 && (await new Deadline(0.2, clock).poll(() => confirm(context, adapter, session, envelope), 10)))
      return undefined;
    const sight = await observe(context, session.name);
    if (!sight) return undefined;
    const { activity } = sight;
    if (enteredAt !== undefined) {
      if (await confirm(context, adapter, sight.session, envelope)) return undefined;
      const refusal = await findRefusal(context, sight, envelope);
      if (refusal) return refusal;
      const sinceEnter = clock.now() - enteredAt;
      if (activity.state === 'busy') {
        if (!wasTaken) registry.sessions.fenced(session, () => registry.envelopes.update(envelope.id, { wasTaken: 1 }));
        wasTaken = true;
        // The envelope stays claimed, and whoever looks next carries on. So the session's lock is free meanwhile.
        if (sinceEnter > slowHookMs) return undefined;
      }
      if (sinceEnter < lostEnterMs) continue;
    }

    const isWithheld = enters === 0 && !wasTaken;
    const isAtDialog = activity.state === 'blocked' && clock.now() - sight.session.activitySince > lastingDialogMs;
    if (isWithheld && (isAtDialog || sight.session.conflict))
      return unconfirmed('the pane changed after the paste, so Enter was withheld');
    const typing = await typingOf(sight);
    const canSeeIt = activity.draft !== undefined || enteredAt === undefined;
    if (!canSeeIt || sight.session.conflict || !isReadyToSubmit(activity, paste, typing)) {
      if (isWithheld && !wasJustPasted && activity.state === 'idle' && !activity.draft)
        return unconfirmed('the command that was typing it was killed');
    } else if (wasTaken || enters === 2) {
      const reason = wasTaken
        ? `${session.agent} put it back in its input box`
        : `${session.agent} did not take it, at two presses of ${(typing.submit ?? ['Enter']).join(' ')}`;
      return (await clearOwnText(context, sight, envelope)) ? { is: 'failed', reason } : unconfirmed(reason);
    } else {
      await host.press(pane, typing.submit ?? ['Enter']);
      enters += 1;
      enteredAt = clock.now();
      deadline = new Deadline(patienceSeconds, clock);
    }
  }
  if (enters > 0 || wasTaken) return unconfirmed("the agent's record does not show it");
  context.registry.envelopes.update(envelope.id, { isUnseen: 1 });
  return unconfirmed('its text did not show in the input box, so Enter was withheld');
}

/**
 * The only place where mam types a text. It claims the envelope first, so that nothing is ever typed twice.
 * The caller holds the session's lock, and has just seen the agent idle with no draft.
 */
export async function type(context: Context, sight: Sight, pending: Envelope): Promise<void> {
  const { sessions, envelopes } = context.registry;
  const { session, adapter, host, pane } = sight;
  const { enterDelayMs = 0, maxLength = Number.POSITIVE_INFINITY, attachesFiles = true } = await typingOf(sight);
  const conversation = session.conversation?.id ?? null;
  const cursor = conversation
    ? await adapter.ask((agent) => agent.transcriptEnd(sessionContext(context, session), conversation))
    : 0;
  const claimed = sessions.fenced(session, () => {
    if (envelopes.find(pending.id)?.state !== 'pending') return undefined;
    const whole = pending.kind === 'job' ? context.work.textToType(pending) : pending.text;
    const text =
      session.worker && context.work.grantsOf(session.worker.loop) && attachesFiles ? withoutMentions(whole) : whole;
    return envelopes.update(pending.id, { state: 'typing', text, conversation, cursor, typedAt: context.clock.now() });
  });
  if (!claimed) return;
  const paste = pasteFor(claimed);
  if (paste.length > maxLength && [...paste].length > maxLength) {
    const reason = `with its label it is over the ${maxLength} characters that ${session.agent} takes; send a file's path instead`;
    return record(context, sight, claimed, { is: 'failed', reason });
  }
  if (!(await host.paste(pane, paste))) {
    sessions.fenced(session, () => envelopes.update(claimed.id, { state: 'pending' }));
    return;
  }
  await context.clock.sleep(enterDelayMs);
  const setback = await submit(context, sight, claimed, true);
  if (setback) record(context, sight, claimed, setback);
}

/** Carries on with an envelope whose typist was killed, or has left it with a slow agent. It is never pasted again. */
export async function finishTyping(context: Context, sight: Sight, envelope: Envelope): Promise<void> {
  const setback = await submit(context, sight, envelope, false);
  if (setback) record(context, sight, envelope, setback);
}
