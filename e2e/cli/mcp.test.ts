/** @module-tag slow */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { until } from '@multi-agent-mux/testkit';
import { expect, onTestFinished, test } from 'vitest';
import { codexConfig } from '../agents/codex.mjs';
import { claude, codex, from, heard, human, inRegistry, open, parrot, teach } from '../support/scratch.js';
import { addJobs } from '../support/sqlite.mjs';

async function connect(scratch, { args = [], env = {} } = {}) {
  const client = new Client({ name: 'test', version: '1' });
  const server = { command: process.execPath, args: [scratch.executable, 'mcp', ...args], cwd: scratch.repo };
  await client.connect(new StdioClientTransport({ ...server, env: { ...scratch.env, ...env } }));
  onTestFinished(() => client.close());
  const call = async (name, input, options?) => {
    const { isError, content } = await client.callTool({ name, arguments: input }, undefined, options);
    return { isError, text: content[0].text, warning: content[1]?.text };
  };
  return { client, call };
}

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
  const { client, call } = await connect(scratch);
  const { tools } = await client.listTools();
  const named = (test) => tools.filter(test).map(({ name }) => name);
  const deleting = ['forget_session', 'purge_sessions', 'reset_sessions'];
  expect(named(({ inputSchema }) => inputSchema.required?.includes('confirm'))).toEqual(deleting);
  expect(named(({ annotations }) => annotations.destructiveHint)).toEqual(
    expect.arrayContaining([...deleting, 'stop_sessions']),
  );
  // Codex calls these without asking, so none may start an agent or put text before one.
  expect(named(({ annotations: is }) => !is.readOnlyHint && !is.destructiveHint && !is.openWorldHint)).toEqual([
    'accept_job',
    'note_job',
    'take_job',
  ]);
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

test("a client queues tasks within the operator's budget, and reads the report", async () => {
  const scratch = await open([codex]);
  scratch.write('repo/mam.yaml', {
    loop: { builder: 'codex', reviewers: [], merge: true, 'max-tokens': 1 },
  });
  await scratch.mam('up');
  const { call } = await connect(scratch);
  const tasks = [
    { key: 'a', title: 'First', text: 'END-done RUN{{touch a}}' },
    { title: 'Second', after: ['a'] },
  ];
  await expect(call('queue_tasks', { tasks, maxTokens: 'none' })).resolves.toMatchObject({ isError: true });
  await call('queue_tasks', { tasks });
  await scratch.attempt(['wait']);
  await call('start_loop', { text: 'Third' });
  const { loops } = JSON.parse((await call('read_report', {})).text);
  expect(loops.map(({ title, outcome, cause }) => `${title} ${outcome ?? cause}`).sort()).toEqual([
    'First merged',
    'Second budget',
    'Third budget',
  ]);
});

test('the skill is printed or installed', async () => {
  const scratch = await open([]);
  const { path } = await scratch.mam('skill', '--install', join(scratch.home, 'skills'));
  expect(readFileSync(path, 'utf8')).toBe(`${(await human(scratch, ['skill'])).stdout}\n`);
  expect(readFileSync(path, 'utf8')).toMatch(/^---\nname: mam\n/);
});

test('Codex, which filters the variables of its servers, still calls the tools as its own session', {
  tags: 'soak',
}, async () => {
  const scratch = await open([codex, parrot]);
  const server = `[mcp_servers.mam]\ncommand = "mam"\nargs = ["mcp"]\nrequired = true\n`;
  scratch.write('home/.codex/config.toml', codexConfig(scratch.model, scratch.repo) + server);
  await Promise.all([
    teach(scratch, 'worker', 'parrot'),
    teach(scratch, 'lead', 'codex', '--', '--ask-for-approval', 'on-request'),
  ]);
  const { id } = await scratch.mam('job', 'add', 'Anyone');
  await scratch.mam('send', 'lead', `CALL{{mcp__mam.take_job {"id": "${id}"} }}`, '--wait');
  expect(await scratch.mam('job', 'show', id)).toMatchObject({ to: 'lead', state: 'accepted' });

  await scratch.mam('send', 'lead', 'CALL{{mcp__mam.send_message {"name": "worker", "text": "WORD-unasked"} }}');
  await scratch.waitForSession('lead', ({ activity }) => activity === 'blocked');
  expect(await scratch.recall('worker')).toEqual(['WORD-worker']);
});

test('a wait sends progress, gives the id before the client gives up, can be cancelled, and returns a result once', async () => {
  const scratch = await open([parrot]);
  const [boss, a] = await Promise.all(['boss', 'a'].map((name) => teach(scratch, name, 'parrot')));
  const hasty = await connect(scratch, { ...from(boss), args: ['--max-wait', '5'] });
  const progress = [];
  const onprogress = ({ message }) => progress.push(message);
  const { id, error } = JSON.parse(
    (await hasty.call('add_job', { text: 'Work', to: 'a', wait: true, timeout: 3600 }, { onprogress })).text,
  );
  expect([error.code, progress.length > 0]).toEqual(['timeout', true]);

  const { call } = await connect(scratch, { ...from(boss), args: ['--max-wait', '3600'] });
  const waits = () => inRegistry(scratch, (database) => database.prepare('SELECT job FROM waits').pluck().all());
  const controller = new AbortController();
  const cancelled = call('wait_for_job', { id }, { signal: controller.signal }).catch(() => undefined);
  await until('the wait to begin', () => waits().includes(id));
  controller.abort();
  await cancelled;
  await until('the wait to end', () => waits().length === 0);
  await scratch.attempt(['job', 'report', id, 'RESULT-typed'], from(a));
  await until('the result that no wait has returned', () => heard(scratch, 'RESULT-typed'));

  // An idle screen can come before the turn's end is logged, and a wait that outlasts a turn has its result typed too.
  const unfinished = `SELECT 1 FROM sessions WHERE name = 'boss' AND isInTurn
    UNION SELECT 1 FROM envelopes WHERE session = 'boss' AND NOT isSettled`;
  await until("the boss's turn to end", () => inRegistry(scratch, (database) => !database.prepare(unfinished).get()));
  const text = 'RUN{{mam job report THE_JOB RESULT-$((6 * 7))}}';
  expect(JSON.parse((await call('add_job', { text, to: 'a', wait: true })).text).result).toBe('RESULT-42');
  await scratch.recall('boss');
  expect(heard(scratch, 'RESULT-42')).toBe(false);
});

test('a list of jobs fits in an answer, and keeps the open ones', async () => {
  const scratch = await open([]);
  await scratch.mam('job', 'add', 'Open');
  inRegistry(scratch, (database) => addJobs(database, 500, { text: '0'.repeat(4000), result: 'Done', at: 500 }));
  const { call } = await connect(scratch);
  const { text, warning } = await call('list_jobs', {});
  const jobs = JSON.parse(text);
  expect([text.length < 101_000, jobs[0].title, jobs.at(-1).id, warning]).toEqual([
    true,
    'Open',
    'j-500',
    expect.stringContaining('of 501'),
  ]);
  expect(JSON.parse((await call('list_jobs', { state: ['done'], last: 1 })).text)[0].text).toMatch(/\n0{4000}$/);
});

test('a setup that outlasts a call goes on, and the next call finds it done', async () => {
  const scratch = await open([parrot]);
  const setup = `echo run >> ${scratch.dir}/runs; until test -e ${scratch.dir}/go; do sleep 0.1; done`;
  scratch.write('repo/mam.yaml', {
    sessions: { a: { agent: 'parrot', worktree: 'work', setup }, b: { agent: 'parrot' } },
  });
  await scratch.mam('up', 'b');
  const { call } = await connect(scratch, { args: ['--max-wait', '1'] });
  expect(JSON.parse((await call('team_up', {})).text).error).toMatchObject({
    code: 'timeout',
    message: expect.stringContaining('goes on'),
  });
  scratch.write('go', '');
  await until('the session', async () => !(await call('team_up', {})).isError);
  expect([readFileSync(join(scratch.dir, 'runs'), 'utf8'), (await scratch.mam('show', 'a')).status]).toEqual([
    'run\n',
    'running',
  ]);
});
