import { operations } from '@multi-agent-mux/core';
import { perform } from '../perform.js';
import { table } from '../print/table.js';
import { commandFor } from './shared.js';

export const doctor = commandFor(
  operations.doctor,
  'doctor',
  'check the host, the sandbox, the agents, the registry and the roots',
  'mam doctor --fix',
)
  .option(
    '--probe [agent]',
    'instead, start the agent or each installed one in a throwaway session, and check that mam reads it correctly',
  )
  .action((options, self) =>
    perform(
      self,
      async (workspace) => {
        const findings = await workspace.doctor(options);
        if (findings.some(({ status }) => status === 'problem')) process.exitCode = 1;
        return findings;
      },
      (findings) =>
        [
          table(
            findings.map(({ status, check, subject, message, hint }) => [
              status,
              check,
              `${subject}: ${message}${hint ? ` → ${hint}` : ''}`,
            ]),
          ),
          ...findings.flatMap(({ report }) => report ?? []),
        ].join('\n\n'),
    ),
  );
