import type { Typing } from '../../adapter/contract.js';
import { Deadline } from '../../platform/deadline.js';
import type { Envelope } from '../../store/envelopes.js';
import type { Context } from '../context/context.js';
import { markFailed } from '../ledger/outbox.js';
import { formOfPaste, isRestOf, isUntouched, pasteFor } from '../ledger/text.js';
import type { Sight } from '../observe/observe.js';
import { observe, typingOf } from '../observe/observe.js';

// mam's own text must not block the messages behind it. But it removes only what is provably its own, because to mam a
// person's draft looks much the same.

/** For one press of the keys to show. */
const patienceSeconds = 3;

/** Keys that delete a line at a time need a press for each. */
const maxPresses = 200;

/** Empties the input box if it holds this envelope's text, untouched. Says whether it did. */
export async function clearOwnText(context: Context, first: Sight, envelope: Envelope): Promise<boolean> {
  const typing = await typingOf(first);
  const paste = pasteFor(envelope);
  let { draft = '' } = first.activity;
  if (first.activity.state !== 'idle' || !isUntouched(draft, paste, typing)) return false;
  const known = paste + draft;
  for (let presses = 0; presses < maxPresses && draft !== ''; presses++) {
    await first.host.press(first.pane, typing.clear ?? typing.clearDraft ?? ['C-u', 'BSpace']);
    const after = await new Deadline(patienceSeconds, context.clock).poll(async () => {
      const activity = (await observe(context, first.session.name))?.activity;
      return activity?.state === 'idle' && activity.draft !== draft && activity;
    }, 20);
    if (after?.draft === undefined || !isRestOf(after.draft, known)) return false;
    draft = after.draft;
  }
  return draft === '';
}

/** Clears the text of an unconfirmed envelope that has shown up late, as after an agent was frozen. Says whether it did. */
export async function clearLeftovers(context: Context, seen: Sight): Promise<boolean> {
  const { envelopes, sessions } = context.registry;
  const envelope = envelopes.lastIfUnconfirmed(seen.session.name);
  if (!envelope) return false;
  // Any long paste folds into the same marker, so one counts as mam's only while that is still expected.
  const isSurelyOurs = (sight: Sight, typing: Typing) =>
    !envelope.isSettled || formOfPaste(sight.activity.draft ?? '', pasteFor(envelope), typing) === 'text';
  const typing = await typingOf(seen);
  if (!isUntouched(seen.activity.draft ?? '', pasteFor(envelope), typing) || !isDistinctive(seen)) return false;
  const sight = await observe(context, seen.session.name);
  if (!sight || !isSurelyOurs(sight, typing) || !(await clearOwnText(context, sight, envelope))) return false;
  sessions.fenced(sight.session, () =>
    markFailed(context, envelope, 'it was never submitted, so mam has taken it out of the input box'),
  );
  return true;
}

/** A person's first letters can happen to be the last ones of an old message. */
const isDistinctive = ({ activity }: Sight) => (activity.draft ?? '').trim().length >= 16;
