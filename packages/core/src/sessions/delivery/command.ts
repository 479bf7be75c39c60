import { Deadline } from '../../platform/deadline.js';
import { MamError } from '../../platform/errors.js';
import { checkSize, maxBytes } from '../../platform/limits.js';
import { requireOperator } from '../context/authority.js';
import type { Context } from '../context/context.js';
import { obstacleTo } from '../ledger/outbox.js';
import { type Sight, typingOf } from '../observe/observe.js';
import { collectReplies } from '../observe/replies.js';
import { withSession } from '../reconcile/settle.js';
import { requireSight } from './read.js';
import type { SendOptions, SendResult } from './send.js';

const patienceSeconds = 15;
/** An agent looks idle for a moment after it has taken a command. */
const startMs = 1000;

const squeezed = (text = '') => text.replace(/\s/g, '');

/** A command leaves no receipt, so the proof is that it was in the input box, and left it at the submit key. */
export async function typeCommand(context: Context, sight: Sight, command: string): Promise<void> {
  const { host, pane, session } = sight;
  const { submit = ['Enter'], enterDelayMs = 0 } = await typingOf(sight);
  const isInBox = async () => {
    const { state, draft } = (await requireSight(context, session.name)).activity;
    // Some agents show a hint about its arguments after a command.
    return state === 'idle' && squeezed(draft).startsWith(squeezed(command));
  };
  const until = async (look: () => Promise<boolean>, failure: string) => {
    if (await new Deadline(patienceSeconds, context.clock).poll(look)) return;
    throw new MamError('unconfirmed', `${command} ${failure}.`, `Look with \`mam attach ${session.name}\`.`);
  };
  // The space closes the agent's list of commands, where Enter would take whichever is selected.
  await host.paste(pane, `${command} `);
  await context.clock.sleep(enterDelayMs);
  await until(isInBox, `did not show in the input box of ${session.name}, so Enter was withheld`);
  await host.press(pane, submit);
  await until(async () => !(await isInBox()), `is still in the input box of ${session.name}, which may not know it`);
}

/** Types one of the agent's own commands, with no label, once the agent is idle. It is never queued. */
export async function sendCommand(
  context: Context,
  name: string,
  text: string,
  { wait, timeout }: SendOptions = {},
): Promise<SendResult> {
  requireOperator(context, "type an agent's own commands");
  const command = text.trim();
  checkSize(command, 'command', maxBytes.word);
  if (!/^\/\P{Cc}+$/u.test(command))
    throw new MamError(
      'usage',
      'A command is one line that starts with a slash.',
      'Send other text without --command.',
    );
  const { sessions, envelopes, resets } = context.registry;
  const deadline = context.deadline(timeout);
  let obstacle: string | undefined;
  const typeIfIdle = async () => {
    resets.refuseIfTarget(name);
    const before = await requireSight(context, name);
    await collectReplies(context, before.adapter, before.session);
    const sight = await requireSight(context, name);
    obstacle = obstacleTo(sight.session, envelopes.inFlight(name));
    if (obstacle) return void context.progress(`Waiting for ${name}: ${obstacle}`);
    await typeCommand(context, sight, command);
    return sessions.fenced(sight.session, (session) => {
      const { id } = envelopes.add(session, { kind: 'message', text: command });
      return envelopes.update(id, { state: 'delivered', typedAt: context.clock.now(), isSettled: 1 });
    });
  };
  const typed = await deadline.poll(() => withSession(context, name, deadline, typeIfIdle), 200);
  if (!typed)
    throw deadline.error(
      `${command} was not typed in ${deadline.seconds} s: ${obstacle}.`,
      'Nothing is queued. Send it again.',
    );

  const hasEnded = async () => (await requireSight(context, name)).activity.state !== 'busy';
  if (wait) await context.clock.sleep(startMs);
  const isLate = wait && !(await deadline.poll(hasEnded));
  const error = isLate
    ? deadline
        .error(`${name} is still busy after ${deadline.seconds} s.`, `Wait on with \`mam wait ${name}\`.`)
        .toJSON()
    : null;
  return { id: typed.id, state: 'delivered', reply: null, error };
}
