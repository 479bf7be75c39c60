import { type ChildProcess, spawn } from 'node:child_process';
import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { MamError, openWorkspace, type Workspace } from '@multi-agent-mux/core';
import { exitStatusOf } from '../exit-status.js';
import { ownPath } from '../own-path.js';
import { printFailure } from '../print/failures.js';
import type { Answer, Call, CommandLine, Opening } from './protocol.js';
import { asLine, greeting } from './protocol.js';

// The far side of `--remote`.

function folderOf({ path }: Opening): string {
  const folder = resolve(homedir(), path.replace(/^~(?=\/|$)/, '.'));
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return folder;
  throw new MamError(
    'usage',
    `There is no folder ${folder} on that machine.`,
    'Correct the path after the colon. A relative one starts at the home folder.',
  );
}

const start = (opening: Opening, stdin: 'inherit' | 'pipe') =>
  spawn(process.execPath, [ownPath(), ...(opening.args ?? [])], {
    cwd: folderOf(opening),
    stdio: [stdin, 'inherit', 'inherit'],
  });

/** A command goes on if the connection is cut, unless that has cut its input short. */
async function feed(child: ChildProcess, lines: AsyncIterable<string>): Promise<void> {
  child.stdin?.on('error', () => {});
  let isWhole = false;
  try {
    for await (const text of lines) {
      const line: CommandLine = JSON.parse(text);
      if ('input' in line) child.stdin?.write(Buffer.from(line.input, 'base64'));
      else if ('isInterrupt' in line) child.kill('SIGINT');
      else isWhole = Boolean(child.stdin?.end());
    }
  } finally {
    if (!isWhole) child.kill('SIGTERM');
  }
}

async function answer(workspace: Promise<Workspace>, { id, method, args }: Call): Promise<void> {
  const say = (part: Omit<Answer, 'id'>) => process.stdout.write(asLine({ id, ...part }));
  try {
    const result = await (await import('../inputs.js')).callDeclared(await workspace, method, args);
    if (!Object(result)[Symbol.asyncIterator]) return void say({ result: result ?? null });
    for await (const item of result as AsyncIterable<unknown>) say({ item });
  } catch (error) {
    say({ error: MamError.from(error).toJSON() });
  }
}

async function serveLibrary(opening: Opening, lines: AsyncIterable<string>): Promise<void> {
  const gone = new AbortController();
  const workspace = (async () =>
    openWorkspace({ cwd: folderOf(opening), executable: ownPath(), signal: gone.signal }))();
  // Each call reports that.
  workspace.catch(() => undefined);
  const calls = new Set<Promise<unknown>>();
  for await (const line of lines) {
    const call = answer(workspace, JSON.parse(line)).finally(() => calls.delete(call));
    calls.add(call);
  }
  gone.abort();
  await Promise.all(calls);
}

/** `encoded` is the opening of a command that needs the terminal. */
export async function serveRemoteCall(encoded: string | undefined): Promise<void> {
  let opening: Opening | undefined = encoded ? JSON.parse(Buffer.from(encoded, 'hex').toString()) : undefined;
  try {
    if (opening) {
      process.on('SIGINT', () => {});
      process.exitCode = await exitStatusOf(start(opening, 'inherit'));
      return;
    }
    const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
    process.stdout.write(greeting);
    opening = JSON.parse((await lines.next()).value ?? 'null') ?? undefined;
    if (!opening) return;
    if (!opening.args) return await serveLibrary(opening, lines);
    const child = start(opening, 'pipe');
    // A line that was cut off does not parse.
    feed(child, lines).catch(() => undefined);
    process.exitCode = await exitStatusOf(child);
  } catch (error) {
    printFailure(MamError.from(error), Boolean(opening?.args?.includes('--json')));
  } finally {
    if (!encoded) process.stdin.destroy();
  }
}
