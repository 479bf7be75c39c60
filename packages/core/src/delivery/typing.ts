import { Deadline } from '../base/deadline.js';
import { sessionContext } from '../context/adapter-context.js';
import type { Context } from '../context/context.js';
import { handOverFailed, prepareHandOver } from '../ledger/job-outcomes.js';
import { markUnconfirmed, unseenPaste } from '../ledger/outbox.js';
import { isReadyToSubmit, pasteFor } from '../ledger/text.js';
import { observe, type Sight } from '../observe/observe.js';
import { confirm } from '../observe/replies.js';
import type { Envelope } from '../registry/envelopes.js';

/** For the paste to show in the input box, and again for the receipt. */
const patienceSeconds = 15;

/** An Enter that has had no effect for this long, with our text still in the box, was lost. */
const lostEnterMs = 3000;

function giveUp(context: Context, { session }: Sight, envelope: Envelope, reason: string): void {
  context.registry.sessions.fenced(session, () => {
    markUnconfirmed(context, envelope, reason);
    if (envelope.kind === 'job') handOverFailed(context, envelope, reason);
  });
}

/**
 * Takes a claimed envelope to delivered or unconfirmed. Enter is pressed only straight after a look that shows an idle
 * agent with this text in its input box: at a dialog, Enter approves a tool call.
 */
async function submit(context: Context, first: Sight, envelope: Envelope, wasJustPasted: boolean): Promise<void> {
  const { adapter, host, pane, session } = first;
  const paste = pasteFor(envelope);
  // Whoever was killed while typing may just have pressed Enter.
  let enterNotBefore = wasJustPasted ? 0 : envelope.typedAt + lostEnterMs;
  let enters = 0;
  let deadline = new Deadline(patienceSeconds, context.clock);
  let reason = unseenPaste;

  for (; !deadline.passed; await context.clock.sleep(10)) {
    // The agent's record is cheaper to read than its screen, and usually has the message at once.
    if (
      enters > 0 &&
      (await new Deadline(0.2, context.clock).poll(() => confirm(context, adapter, session, envelope), 10))
    )
      return;
    const sight = await observe(context, session.name);
    if (!sight) return;
    if ((enters > 0 || !wasJustPasted) && (await confirm(context, adapter, sight.session, envelope))) return;
    const { activity } = sight;
    if (context.clock.now() < enterNotBefore) continue;
    if (enters === 0 && (activity.state === 'blocked' || sight.session.conflict)) {
      reason = 'the pane changed after the paste, so Enter was withheld';
      break;
    }
    const canSeeIt = activity.draft !== undefined || (wasJustPasted && enters === 0);
    if (canSeeIt && enters < 2 && !sight.session.conflict && isReadyToSubmit(activity, paste, adapter.facts.typing)) {
      await host.press(pane, ['Enter']);
      enters += 1;
      enterNotBefore = context.clock.now() + lostEnterMs;
      deadline = new Deadline(patienceSeconds, context.clock);
      reason = "the agent's record does not show it";
    } else if (!wasJustPasted && enters === 0 && activity.state === 'idle' && !activity.draft) {
      reason = 'the command that was typing it was killed';
      break;
    }
  }
  giveUp(context, first, envelope, reason);
}

/**
 * The only place where mam types a text. It claims the envelope first, so that nothing is ever typed twice.
 * The caller holds the session's lock, and has just seen the agent idle with no draft.
 */
export async function type(context: Context, sight: Sight, pending: Envelope): Promise<void> {
  const { sessions, envelopes } = context.registry;
  const { session, adapter, host, pane } = sight;
  const conversation = session.conversation?.id ?? null;
  const cursor = conversation
    ? await adapter.ask((agent) => agent.transcriptEnd(sessionContext(context, session), conversation))
    : 0;
  const claimed = sessions.fenced(session, () => {
    if (envelopes.find(pending.id)?.state !== 'pending') return undefined;
    const text = pending.kind === 'job' ? prepareHandOver(context, pending) : pending.text;
    return envelopes.update(pending.id, { state: 'typing', text, conversation, cursor, typedAt: context.clock.now() });
  });
  if (!claimed) return;
  if (!(await host.paste(pane, pasteFor(claimed)))) {
    sessions.fenced(session, () => envelopes.update(claimed.id, { state: 'pending' }));
    return;
  }
  await context.clock.sleep(adapter.facts.typing.enterDelayMs ?? 0);
  await submit(context, sight, claimed, true);
}

/** Carries on with an envelope whose typist was killed. It is never pasted again. */
export function finishTyping(context: Context, sight: Sight, envelope: Envelope): Promise<void> {
  return submit(context, sight, envelope, false);
}
