import { InvalidArgumentError } from '@commander-js/extra-typings';
import { operations } from '@multi-agent-mux/core';
import { perform } from '../perform.js';
import { sessionTable } from '../print/sessions.js';
import { commandFor } from './shared.js';

function parseAnswer(given: string): 'yes' | 'no' | number {
  const word = given.toLowerCase();
  if (word === 'yes' || word === 'no') return word;
  if (/^[1-9]\d*$/.test(word)) return Number(word);
  throw new InvalidArgumentError('Expected yes, no or the number of a choice.');
}

export const answer = commandFor(
  operations.answer,
  'answer',
  "answer a session's dialog, which `mam show` prints",
  'mam answer builder yes --dialog d-1a2b3c4d',
)
  .argument('<name>')
  .argument('<choice>', 'yes allows this one action; no refuses it; or the number of a choice', parseAnswer)
  .action((name, choice, options, self) =>
    perform(
      self,
      (workspace) => workspace.answer(name, choice, options),
      (session) => sessionTable([session]),
      { inheritSession: true },
    ),
  );
