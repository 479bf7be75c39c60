import type { SendResult } from '@multi-agent-mux/core';
import { perform } from '../perform.js';
import { command, fileOption, textFrom, timeoutOption } from './shared.js';

function sendLine(name: string, id: string, state: SendResult['state']): string {
  if (state === 'pending') return `${id} is queued for ${name} (see \`mam queue ${name}\`)`;
  return state === 'delivered' ? `${id} delivered to ${name}` : `${id} for ${name}: ${state}`;
}

export const send = command(
  'send',
  'type a message into a session, or queue it',
  'mam send reviewer "Review the last commit" --wait',
)
  .argument('<name>')
  .argument('[text]', 'up to 1 MiB')
  .addOption(fileOption())
  .option('--wait', 'print the reply to this message')
  .addOption(timeoutOption('reply'))
  .action((name, text, options, self) =>
    perform(
      self,
      async (workspace) => workspace.send(name, await textFrom(text, options.file), options),
      ({ id, state, reply }) => (options.wait ? (reply ?? '') : sendLine(name, id, state)),
    ),
  );
