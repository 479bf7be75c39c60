import { MamError, operations, type SendResult } from '@multi-agent-mux/core';
import { perform } from '../perform.js';
import { commandFor, fileOption, textFrom } from './shared.js';

function sendLine(name: string, id: string, state: SendResult['state']): string {
  if (state === 'pending') return `${id} is queued for ${name} (see \`mam queue ${name}\`)`;
  return state === 'delivered' ? `${id} delivered to ${name}` : `${id} for ${name}: ${state}`;
}

/** With --all there are no names, so the first word is the text. */
function recipientsAndText(first: string | undefined, second: string | undefined, all: boolean) {
  if (all ? second !== undefined : !first?.replaceAll(',', ''))
    throw new MamError(
      'usage',
      'Give either session names or --all.',
      'Join several names with commas, and quote text of several words.',
    );
  return all ? { to: undefined, text: first } : { to: first, text: second };
}

export const send = commandFor(
  operations.send,
  'send',
  'type a message into a session, or queue it',
  'mam send reviewer "Review the last commit" --wait',
)
  .argument('[name]', 'or several, joined by commas')
  .argument('[text]', 'up to 1 MiB')
  .addOption(fileOption())
  .option('--all', 'to every running session')
  .option('--command [command]', "type one of the agent's own commands, such as /compact, with no label")
  .action((first, second, { command: typed, ...options }, self) => {
    const { to, text: given } = recipientsAndText(first, second, Boolean(options.all));
    if (typeof typed === 'string' && given !== undefined)
      throw new MamError('usage', 'Give either a text or --command.', 'Quote a command that has arguments.');
    const readText = () => textFrom(typeof typed === 'string' ? typed : given, options.file);
    const isCommand = typed !== undefined;
    const printsReply = options.wait && !isCommand;

    if (to !== undefined && !to.includes(','))
      return perform(
        self,
        async (workspace) => {
          const result = await (isCommand ? workspace.sendCommand : workspace.send)(to, await readText(), options);
          if (result.reply !== null) await workspace.markRead(to);
          return result;
        },
        ({ id, state, reply }) => (printsReply ? (reply ?? '') : sendLine(to, id, state)),
        { inheritSession: isCommand },
      );
    return perform(
      self,
      async (workspace) => {
        const results = await workspace.sendEach(
          to?.split(',').flatMap((name) => name.trim() || []) ?? 'all',
          await readText(),
          { ...options, isCommand },
        );
        for (const { name, reply } of results) if (reply !== null) await workspace.markRead(name);
        return results;
      },
      (results, { root }) =>
        results.length === 0
          ? `Nobody to send to in ${root}.`
          : results
              .flatMap(({ name, id, state, reply }) =>
                id === null ? [] : printsReply && reply !== null ? `${name}: ${reply}` : sendLine(name, id, state),
              )
              .join(printsReply ? '\n\n' : '\n'),
      { inheritSession: isCommand },
    );
  });
