import { operations } from '@multi-agent-mux/core';
import { perform } from '../perform.js';
import { brief, table } from '../print/table.js';
import { commandFor } from './shared.js';

export const queue = commandFor(
  operations.queue,
  'queue',
  'show what waits for a session, and why',
  'mam queue reviewer',
)
  .argument('<name>')
  .option('--cancel <id>', 'cancel a waiting message, or dismiss an unconfirmed one')
  .action((name, { cancel, all }, self) => {
    if (cancel !== undefined)
      return perform(
        self,
        (workspace) => workspace.cancelQueued(name, cancel),
        ({ id }) => `${id} cancelled`,
      );
    return perform(
      self,
      (workspace) => workspace.queue(name, { all }),
      (envelopes) => {
        const rows = envelopes.map(({ id, kind, from, state, reason, text }) => [
          id,
          kind,
          from ?? (kind === 'message' || kind === 'job' ? 'operator' : 'mam'),
          state,
          reason,
          brief(text, 50),
        ]);
        return rows.length > 0 ? table([['ID', 'KIND', 'FROM', 'STATE', 'REASON', 'TEXT'], ...rows]) : 'Nothing waits.';
      },
    );
  });
