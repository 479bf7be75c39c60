import { cpSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { until } from '@multi-agent-mux/testkit';
import { expect, onTestFinished, test } from 'vitest';
import { serve } from '../support/browser.mjs';
import { exitOf, mamIn, matching, open, parrot } from '../support/scratch.js';

test('watch, mcp and web go on as the new version after an upgrade that takes a while', { tags: 'soak' }, async () => {
  const scratch = await open([parrot]);
  const [built, dist] = [dirname(scratch.executable), join(scratch.dir, 'installed', 'dist')];
  cpSync(built, dist, { recursive: true });
  symlinkSync(join(built, '..', 'node_modules'), join(dist, '..', 'node_modules'));
  scratch.executable = join(dist, 'mam.js');
  await scratch.mam('create', 'a', '--agent', 'parrot');
  const terminal = await scratch.openTerminal(mamIn(scratch, 'watch'));
  await terminal.waitFor('c create');
  const page = await serve(scratch, '--renew');
  const client = new Client({ name: 'test', version: '1' });
  const [command, ...args] = mamIn(scratch, 'mcp');
  await client.connect(new StdioClientTransport({ command, args, cwd: scratch.repo, env: scratch.env }));
  onTestFinished(() => client.close());

  rmSync(dist, { recursive: true });
  const listed = client.listTools();
  await sleep(2000);
  const next = join(scratch.dir, 'next');
  cpSync(built, next, { recursive: true });
  for (const file of readdirSync(next).map((name) => join(next, name)))
    writeFileSync(
      file,
      readFileSync(file, 'utf8').replaceAll('c create', 'c NEW').replaceAll('queue_tasks', 'queue_new'),
    );
  await scratch.run('mv', [next, dist]);

  expect((await listed).tools.map(({ name }) => name)).toContain('queue_new');
  expect(await client.callTool({ name: 'list_sessions', arguments: {} })).toMatchObject({ isError: false });
  await terminal.waitFor('c NEW');
  await terminal.press('q');
  expect(await exitOf(terminal)).toBe('0');
  await until('the new page', async () => (await matching(scratch, / web --workspace/)).length > 0);
  const headers = { authorization: `Bearer ${page.secret}` };
  await until('it to take the old secret', () =>
    fetch(`${page.origin}/api/changes`, { headers }).then(
      ({ ok }) => ok,
      () => false,
    ),
  );
  await Promise.all([page.stop(), client.close()]);
  await until('all to end', async () => (await matching(scratch, /^\S+ \S+mam\.js (web|mcp|watch)/)).length === 0);
});
