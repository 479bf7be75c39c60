import { perform } from '../perform.js';
import { command, fileOption, textFrom, timeoutOption } from './shared.js';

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
      ({ id, state, reply }) =>
        options.wait ? (reply ?? '') : `${id} ${state === 'pending' ? `is queued (see \`mam queue ${name}\`)` : state}`,
    ),
  );
