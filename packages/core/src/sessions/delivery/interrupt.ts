import type { WaitOptions } from '../../platform/deadline.js';
import { Deadline, defaultTimeouts } from '../../platform/deadline.js';
import { MamError } from '../../platform/errors.js';
import { requireReach } from '../context/authority.js';
import type { Context } from '../context/context.js';
import type { Sight } from '../observe/observe.js';
import { typingOf } from '../observe/observe.js';
import { collectReplies } from '../observe/replies.js';
import { type SessionView, viewOf } from '../observe/session-view.js';
import { withSession } from '../reconcile/settle.js';
import { requireSight } from './read.js';

const isInTurn = ({ activity }: Sight) =>
  activity.state === 'busy' || activity.dialog === 'permission' || activity.dialog === 'question';

/** Some agents put the interrupted prompt back in the input box, where it would hold up every later message. */
async function clearReturnedPrompt(context: Context, before: Sight): Promise<Sight> {
  const { session, host, pane } = before;
  const keys = (await typingOf(before)).clearDraft;
  if (!keys || before.activity.draft) return requireSight(context, session.name);
  await context.clock.sleep(300);
  const sight = await requireSight(context, session.name);
  if (sight.activity.state === 'idle' && sight.activity.draft) await host.press(pane, keys);
  return sight;
}

/** An agent that erases its prompt to print is `unknown` for a moment, also in the middle of a turn. */
async function steadySight(context: Context, name: string, deadline: Deadline): Promise<Sight> {
  const known = await deadline.poll(async () => {
    const sight = await requireSight(context, name);
    return sight.activity.state !== 'unknown' && sight;
  });
  if (known) return known;
  throw deadline.error(
    `After ${deadline.seconds} s mam cannot tell whether ${name} is in a turn, so it pressed no key.`,
    `Look with \`mam attach ${name}\`.`,
  );
}

/** In vim mode the first Escape only leaves insert mode. Other keys are not repeated, since they may quit an idle agent. */
async function pressInterrupt(context: Context, sight: Sight): Promise<void> {
  const { host, pane, session } = sight;
  const keys = (await typingOf(sight)).interrupt;
  await host.press(pane, keys ?? ['Escape']);
  if (
    !keys &&
    !(await new Deadline(2, context.clock).poll(async () => !isInTurn(await requireSight(context, session.name))))
  )
    await host.press(pane, ['Escape']);
}

export function interrupt(context: Context, name: string, options: WaitOptions = {}): Promise<SessionView> {
  requireReach(context, name, 'interrupt');
  return endTurn(context, name, options);
}

export function endTurn(
  context: Context,
  name: string,
  { timeout = defaultTimeouts.interrupt }: WaitOptions = {},
): Promise<SessionView> {
  const deadline = context.deadline(timeout);
  return withSession(context, name, deadline, async () => {
    const before = await steadySight(context, name, deadline);
    if (before.activity.state === 'blocked' && !isInTurn(before))
      throw new MamError(
        'blocked',
        `${name} shows a menu or a dialog, so mam pressed no key.`,
        `Close it with \`mam attach ${name}\`.`,
      );
    // On an idle agent the same key opens a menu or quits.
    if (isInTurn(before)) {
      await pressInterrupt(context, before);
      context.progress(`Waiting for ${name} to stop its turn`);
      if (!(await deadline.poll(async () => (await requireSight(context, name)).activity.state === 'idle'))) {
        throw deadline.error(`${name} is not idle after ${deadline.seconds} s.`, `Look with \`mam attach ${name}\`.`);
      }
      const after = await clearReturnedPrompt(context, before);
      await collectReplies(context, after.adapter, after.session, true);
    }
    return viewOf(context, name);
  });
}
