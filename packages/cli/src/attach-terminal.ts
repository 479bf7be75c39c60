import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { MamError, type Workspace } from '@multi-agent-mux/core';

export function requireTerminal(commandName: string, instead: string): void {
  if (process.stdin.isTTY && process.stdout.isTTY) return;
  throw new MamError('usage', `\`mam ${commandName}\` needs a terminal.`, `Use \`mam ${instead}\` instead.`);
}

async function ringOnNotices(workspace: Workspace, signal: AbortSignal): Promise<void> {
  // A bell is one byte, so it cannot tear what another program is drawing.
  for await (const _ of workspace.notices({ signal })) process.stdout.write('\x07');
}

/** Rings the terminal's bell for each notice, for as long as `work` runs. */
export async function withBell(workspace: Workspace, work: () => Promise<void>): Promise<void> {
  const ended = new AbortController();
  // A registry in trouble must not take the terminal from the user. Their next command reports it.
  const ringing = ringOnNotices(workspace, ended.signal).catch(() => undefined);
  try {
    await work();
  } finally {
    ended.abort();
    await ringing;
  }
}

/** Hands the terminal to the host until the user leaves. */
export async function attachTerminal(workspace: Workspace, name: string): Promise<void> {
  const {
    command: [program = '', ...args],
    help,
  } = await workspace.attachment(name);
  console.error(help);
  await workspace.markRead(name);
  const [status] = await once(spawn(program, args, { stdio: 'inherit' }), 'exit').catch((error) => {
    throw new MamError(
      'failed',
      `${program} could not attach: ${error.message}.`,
      `Check that ${program} is installed.`,
    );
  });
  await workspace.markRead(name);
  if (status !== 0) throw new MamError('failed', `${program} could not attach.`, 'See its message above.');
}
