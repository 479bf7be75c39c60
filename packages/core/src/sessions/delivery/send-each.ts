import { MamError } from '../../platform/errors.js';
import { checkText } from '../../platform/limits.js';
import type { Context } from '../context/context.js';
import { sendCommand } from './command.js';
import { type SendOptions, type SendResult, send } from './send.js';

/** `id` and `state` are `null` if the message could not be queued for that session. */
export type SendOutcome = { name: string } & (
  | SendResult
  | { id: null; state: null; reply: null; error: SendResult['error'] }
);

/** Sends one text to several sessions at once, and carries on past one that fails. `all` is every other running session. */
export function sendEach(
  context: Context,
  names: readonly string[] | 'all',
  text: string,
  options: SendOptions & { isCommand?: boolean } = {},
): Promise<SendOutcome[]> {
  checkText(text, 'message');
  const running = () =>
    context.registry.sessions
      .active()
      .flatMap(({ name, status }) => (status === 'running' && name !== context.caller?.name ? name : []));
  return Promise.all(
    [...new Set(names === 'all' ? running() : names)].map(async (name) => {
      try {
        return { name, ...(await (options.isCommand ? sendCommand : send)(context, name, text, options)) };
      } catch (error) {
        return { name, id: null, state: null, reply: null, error: MamError.from(error).toJSON() };
      }
    }),
  );
}
