import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { until } from '@multi-agent-mux/testkit';
import { expect, onTestFinished, test } from 'vitest';
import { claude, human, open, parrot, teach } from './support/scratch.js';

test('Claude Code lists the tools and calls them as its own session', async () => {
  const scratch = await open([claude, parrot]);
  scratch.write('mcp.json', { mcpServers: { mam: { command: 'mam', args: ['mcp'] } } });
  await teach(scratch, 'worker', 'parrot');
  await teach(
    scratch,
    'lead',
    'claude',
    '--',
    '--mcp-config',
    join(scratch.dir, 'mcp.json'),
    '--permission-mode',
    'manual',
    '--allowedTools',
    'mcp__mam',
  );
  await until(
    'the tools',
    async () =>
      (await scratch.recall('lead')) && scratch.model.requests.some(({ body }) => body.includes('mcp__mam__add_job')),
  );
  // Claude Code lists MCP tools by name, and loads one when the model asks for it.
  await scratch.mam(
    'send',
    'lead',
    'CALL{{ToolSearch {"query": "select:mcp__mam__add_job,mcp__mam__stop_sessions"} }}',
    '--wait',
  );

  await scratch.mam('send', 'lead', 'CALL{{mcp__mam__add_job {"text": "From a tool", "to": "worker"} }}', '--wait');
  expect(await scratch.mam('job', 'list')).toMatchObject([{ from: 'lead', to: 'worker', title: 'From a tool' }]);
  await scratch.mam('send', 'lead', 'CALL{{mcp__mam__stop_sessions {"names": ["worker"]} }}', '--wait');
  expect(scratch.model.requests.some(({ body }) => body.includes('lead may not stop worker'))).toBe(true);
});

test('tools that delete are marked, and need confirmation', async () => {
  const scratch = await open([parrot]);
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [scratch.executable, 'mcp'],
      env: scratch.env,
      cwd: scratch.repo,
    }),
  );
  onTestFinished(() => client.close());
  const call = async (name, input) => {
    const { isError, content } = await client.callTool({ name, arguments: input });
    return { isError, text: content[0].text };
  };

  const destructive = (await client.listTools()).tools.filter(({ annotations }) => annotations.destructiveHint);
  expect(destructive.map(({ name }) => name)).toEqual(['forget_session', 'purge_sessions', 'reset_sessions']);
  for (const { inputSchema } of destructive) expect(inputSchema.required).toContain('confirm');
  await call('create_session', { name: 'a', agent: 'parrot' });
  expect(JSON.parse((await call('send_message', { name: 'a', text: 'WORD-a', wait: true })).text).reply).toBe(
    'I know WORD-a',
  );
  expect(await call('purge_sessions', { names: ['a'], confirm: false })).toMatchObject({
    isError: true,
    text: expect.stringContaining('confirmation-required'),
  });
  expect(await scratch.mam('list')).toHaveLength(1);
  expect(await call('purge_sessions', { names: ['a'], confirm: true })).toMatchObject({ isError: false });
  expect(await scratch.mam('list')).toEqual([]);
});

test('the skill is printed or installed', async () => {
  const scratch = await open([]);
  const { path } = await scratch.mam('skill', '--install', join(scratch.home, 'skills'));
  expect(readFileSync(path, 'utf8')).toBe(`${(await human(scratch, ['skill'])).stdout}\n`);
  expect(readFileSync(path, 'utf8')).toMatch(/^---\nname: mam\n/);
});
