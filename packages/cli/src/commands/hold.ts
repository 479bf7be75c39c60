import { spawn } from 'node:child_process';
import { MamError } from '@multi-agent-mux/core';
import { exitStatusOf } from '../exit-status.js';
import { globalsOf, perform } from '../perform.js';
import { command } from './shared.js';

async function runToEnd(
  [program = '', ...args]: string[],
  json: boolean,
  started: (pid: number) => Promise<void>,
): Promise<number> {
  const child = spawn(program, args, { stdio: ['inherit', json ? 2 : 1, 2] });
  const ended = exitStatusOf(child).catch((error) => {
    throw new MamError(
      'program-not-found',
      `Could not run ${program}: ${error.message}.`,
      'Check the command after --.',
    );
  });
  process.on('SIGTERM', () => child.kill('SIGTERM'));
  // The terminal sends this to the command as well, and the command decides.
  process.on('SIGINT', () => {});
  if (child.pid) await started(child.pid);
  return ended;
}

export const hold = command(
  'hold',
  'block resets while a command runs, and exit as it does',
  'mam hold --reason "review loop" -- ./review-loop.sh',
)
  .argument('<command...>', 'after --, the command')
  .requiredOption('--reason <text>', 'shown to whoever tries to reset')
  .action((words, { reason }, self) =>
    perform(
      self,
      async (workspace) => {
        const status = await workspace.hold(reason, (started) =>
          runToEnd(words, Boolean(globalsOf(self).json), started),
        );
        process.exitCode = status;
        return { reason, status };
      },
      () => '',
      { leavesInterrupt: true },
    ),
  );
