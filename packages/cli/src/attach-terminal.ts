import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { MamError, type SessionView, type Workspace } from '@multi-agent-mux/core';

export function requireTerminal(commandName: string, instead: string): void {
  if (process.stdin.isTTY && process.stdout.isTTY) return;
  throw new MamError('usage', `\`mam ${commandName}\` needs a terminal.`, `Use \`mam ${instead}\` instead.`);
}

/** A bell is one byte, so it cannot tear what another program is drawing. */
export async function ringOnNotices(workspace: Pick<Workspace, 'notices'>, signal: AbortSignal): Promise<void> {
  for await (const _ of workspace.notices({ signal })) process.stdout.write('\x07');
}

/** Runs `beside` for as long as `work` runs. A registry in trouble must not take the terminal from the user, and their next command reports it. */
export async function alongside<T>(beside: (signal: AbortSignal) => Promise<void>, work: () => Promise<T>): Promise<T> {
  const ended = new AbortController();
  const running = beside(ended.signal).catch(() => undefined);
  try {
    return await work();
  } finally {
    ended.abort();
    await running;
  }
}

const needyAmong = (sessions: SessionView[]) => sessions.filter(({ attention }) => attention);

async function keepStatusBar(workspace: Workspace, name: string, signal: AbortSignal): Promise<void> {
  for await (const sessions of workspace.follow({ signal }))
    await workspace.showNeedy(
      name,
      needyAmong(sessions).flatMap((session) => (session.name === name ? [] : session.name)),
    );
  await workspace.showNeedy(name, []);
}

/** They are taken in turn, by name. A dead one has no terminal to go to. */
async function nextNeedy(workspace: Workspace, after: string): Promise<string> {
  const names = needyAmong(await workspace.list()).flatMap(({ name, status }) => (status === 'running' ? name : []));
  return names.find((name) => name > after) ?? names[0] ?? after;
}

/** Shows one session, and says which of mam's keys has ended that, if one has. */
async function visit(workspace: Workspace, name: string, isFirst: boolean): Promise<'next' | 'back' | undefined> {
  const {
    command: [program = '', ...args],
    help,
    exits,
  } = await workspace.attachment(name);
  if (isFirst) console.error(help);
  await workspace.markRead(name);
  const [status] = await alongside(
    (signal) => keepStatusBar(workspace, name, signal),
    () => once(spawn(program, args, { stdio: 'inherit' }), 'exit'),
  ).catch((error) => {
    throw new MamError(
      'failed',
      `${program} could not attach: ${error.message}.`,
      `Check that ${program} is installed.`,
    );
  });
  await workspace.markRead(name);
  if (status === 0) return undefined;
  if (status === exits?.next || status === exits?.back) return status === exits?.next ? 'next' : 'back';
  throw new MamError('failed', `${program} could not attach.`, 'See its message above.');
}

/** Hands the terminal to the host until the user leaves. Back leads to the first session, and from there out. */
export async function attachTerminal(workspace: Workspace, first: string): Promise<void> {
  let name = first;
  for (let key = await visit(workspace, name, true); key; key = await visit(workspace, name, false)) {
    if (key === 'back' && (name === first || (await workspace.show(first)).status !== 'running')) return;
    name = key === 'back' ? first : await nextNeedy(workspace, name);
  }
}
