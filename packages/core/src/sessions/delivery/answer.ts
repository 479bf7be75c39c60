import { Deadline, defaultTimeouts, type WaitOptions } from '../../platform/deadline.js';
import { MamError } from '../../platform/errors.js';
import type { Key } from '../../platform/hosts/terminal.js';
import type { StoredDialog } from '../../store/session-needs.js';
import { requireOperator } from '../context/authority.js';
import type { Context } from '../context/context.js';
import { notePerson } from '../ledger/failures.js';
import type { ReadDialog } from '../observe/dialog.js';
import { observe } from '../observe/observe.js';
import { type SessionView, viewOf } from '../observe/session-view.js';
import { withSession } from '../reconcile/settle.js';
import { requireSight } from './read.js';

export type Answer = 'yes' | 'no' | number;

export interface AnswerOptions extends WaitOptions {
  /** The id of the dialog that the person has read. Any other is refused. */
  dialog?: string;
}

/** For a key that a person has just pressed to take effect, while no further one can arrive. */
const settlingMs = 300;
const closingSeconds = 5;

function choose(name: string, { choices, isCut }: ReadDialog, answer: Answer): { label: string; keys: Key[] } {
  const byHand = `Answer it with \`mam attach ${name}\`.`;
  const refuse = (why: string, hint = byHand) => new MamError('refused', `${why}, so mam pressed no key.`, hint);
  if (choices.length === 0) throw refuse(`The choices in the dialog of ${name} cannot be read with certainty`);
  const [choice, another] = choices.filter(({ means }, index) => answer === means || answer === index + 1);
  if (!choice || another) {
    const listed = choices.map(({ label }, index) => `${index + 1}. ${label}`).join('; ');
    throw refuse(
      `The dialog of ${name} has no ${typeof answer === 'number' ? `choice ${answer}` : `plain "${answer}"`}`,
      `Give a number: ${listed}.`,
    );
  }
  if (isCut && choice.means !== 'no' && choice.means !== 'more')
    throw refuse(`${name} shows only a part of what it asks about`);
  if (!choice.keys) throw refuse(`No key alone chooses "${choice.label}"`);
  return { label: choice.label, keys: choice.keys };
}

async function requireDialog(context: Context, name: string, id: string | undefined) {
  const sight = await requireSight(context, name);
  const { dialog: read, session } = sight;
  const hint = `Nothing was pressed. See \`mam show ${name}\`.`;
  if (!read) throw new MamError('refused', `${name} shows no dialog.`, hint);
  if (session.dialog?.fingerprint !== read.fingerprint || (id !== undefined && id !== session.dialog.id))
    throw new MamError('refused', `${name} now shows another dialog${id ? ` than ${id}` : ''}.`, hint);
  return { ...sight, read, stored: session.dialog as StoredDialog };
}

/** The only place where mam answers a dialog for a person. It presses the keys once, and never again. */
export function answer(
  context: Context,
  name: string,
  given: Answer,
  { dialog, timeout = defaultTimeouts.interrupt }: AnswerOptions = {},
): Promise<SessionView> {
  requireOperator(context, 'answer a dialog');
  const { sessions, events } = context.registry;
  return withSession(context, name, context.deadline(timeout), async () => {
    const { host, pane, session, read, stored } = await requireDialog(context, name, dialog);
    choose(name, read, given);

    // Otherwise a person could answer between the look and the key, which would then land on whatever came next.
    const keyboard = await host.lockKeyboard(pane);
    let label: string;
    try {
      await context.clock.sleep(settlingMs);
      const choice = choose(name, (await requireDialog(context, name, stored.id)).read, given);
      label = choice.label;
      if (!(await keyboard.press(choice.keys)))
        throw new MamError(
          'refused',
          `The pane of ${name} did not take the key.`,
          'Nothing was pressed. Run the command again.',
        );
    } finally {
      await keyboard.release();
    }
    sessions.fenced(session, () => {
      notePerson(context, name);
      events.add('dialog-answered', name, { dialogId: stored.id, detail: label });
    });

    const hasClosed = async () => (await observe(context, name))?.session.dialog?.id !== stored.id;
    if (await new Deadline(closingSeconds, context.clock).poll(hasClosed)) return viewOf(context, name);
    const message = `mam has chosen "${label}", but ${name} still shows the same question.`;
    throw new MamError('unconfirmed', message, `It may have asked again. Look with \`mam attach ${name}\`.`);
  });
}
