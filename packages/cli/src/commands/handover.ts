import { operations } from '@multi-agent-mux/core';
import { perform } from '../perform.js';
import { sessionTable } from '../print/sessions.js';
import { commandFor } from './shared.js';

export const handover = commandFor(
  operations.handover,
  'handover',
  "pass a session's work on with a brief, to a fresh conversation or another session",
  'mam handover builder --to reviewer',
)
  .argument('<name>')
  .action((name, options, self) =>
    perform(
      self,
      (workspace) => workspace.handover(name, options),
      (result) => {
        if (options.dryRun) return result.brief;
        const to = result.name === name ? 'a fresh conversation' : result.name;
        return `Handed ${name} over to ${to}${result.movedJob ? `, with the job ${result.movedJob}` : ''}.\n${sessionTable([result])}`;
      },
    ),
  );
