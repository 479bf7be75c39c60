import { spawnSync } from 'node:child_process';
import { MamError } from '@multi-agent-mux/core';

export function requireTerminal(commandName: string, instead: string): void {
  if (process.stdin.isTTY && process.stdout.isTTY) return;
  throw new MamError('usage', `\`mam ${commandName}\` needs a terminal.`, `Use \`mam ${instead}\` instead.`);
}

/** Hands the terminal to the host until the user leaves. */
export function attachTerminal({ command: [program = '', ...args], help }: { command: string[]; help: string }): void {
  console.error(help);
  const { status, error } = spawnSync(program, args, { stdio: 'inherit' });
  if (status !== 0)
    throw new MamError(
      'failed',
      `${program} could not attach${error ? `: ${error.message}` : ''}.`,
      'See its message above.',
    );
}
