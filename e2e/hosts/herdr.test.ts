import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '@multi-agent-mux/testkit';
import { expect, test } from 'vitest';
import { claude, claudeSettings } from '../agents/claude.mjs';
import { herdrServer, openMachine } from './machine.js';

const create = ['create', 'a', '--agent', 'claude', '--host', 'herdr'];

test('a session keeps its herdr settings through stop, resume, a server restart and reset', async () => {
  const scratch = await openMachine([claude]);
  // herdr's own hook reports a conversation, for its restore to resume, wherever it finds this variable.
  const reports = join(scratch.dir, 'reports');
  const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: `echo "[$HERDR_ENV]" >> ${reports}` }] }] };
  scratch.write('home/.claude/settings.json', { ...claudeSettings(scratch.model), hooks });
  scratch.env.HERDR_ENV = '1';
  const socket = join(scratch.home, '.config/herdr/sessions/team/herdr.sock');
  const host = { kind: 'herdr', herdrSession: 'team', herdrWorkspace: '검토 room', socket };

  const { conversation, ...created } = await scratch.mam(
    ...create,
    '--herdr-session',
    'team',
    '--herdr-workspace',
    '검토 room',
  );
  const same = { status: 'running', host, conversation: { id: conversation.id } };
  expect(created.host).toMatchObject(host);
  expect(await scratch.recall('a', 'Remember WORD-a')).toEqual(['WORD-a']);
  await scratch.mam('stop', 'a');
  const left = async () =>
    (await scratch.processes()).filter(({ command }) => /mam-pane|--append-system/.test(command));
  await until('the agent and its pane to go', async () => (await left()).length === 0);
  expect(await scratch.mam('resume', 'a')).toMatchObject([same]);

  const server = await herdrServer(scratch);
  process.kill(server, 'SIGSTOP');
  expect((await scratch.attempt(['resume', 'a'])).json).toMatchObject([
    { status: 'unknown', error: { code: 'host-unreachable' } },
  ]);
  process.kill(server, 'SIGKILL');
  await until('the agent to go with its server', async () => (await left()).length === 0);
  await scratch.waitForSession('a', ({ status }) => status === 'stopped');
  expect(await scratch.mam('resume', 'a')).toMatchObject([same]);
  expect(await scratch.recall('a')).toEqual(['WORD-a']);

  expect(await scratch.mam('reset', '--yes')).toMatchObject([{ outcome: 'reset', before: conversation.id }]);
  expect(await scratch.mam('show', 'a')).toMatchObject({ status: 'running', host });
  expect(await scratch.recall('a')).toEqual([]);
  const saved = JSON.parse(readFileSync(join(socket, '../session.json'), 'utf8'));
  expect(saved.workspaces).toMatchObject([{ label: host.herdrWorkspace }]);
  expect(readFileSync(reports, 'utf8')).toMatch(/^(\[\]\n)+$/);
});

test('an agent that dies at start-up shows its status and last output', async () => {
  const scratch = await openMachine([claude]);
  const { status, json } = await scratch.attempt([...create, '--', '--no-such-flag']);
  expect([status, json.error.code]).toEqual([1, 'agent-exited']);
  expect(json.error.message).toMatch(/status 1\b.*unknown option '--no-such-flag'/s);
  expect(await scratch.mam('list')).toEqual([]);

  const { stdout } = await scratch.run('ps', ['eww', '-p', `${await herdrServer(scratch)}`]);
  const configuration = readFileSync(/HERDR_CONFIG_PATH=(\S+)/.exec(stdout)?.[1] ?? '', 'utf8');
  expect(configuration).toContain('resume_agents_on_restore = false');
});

test('a bad session name or a missing herdr leaves no session', async () => {
  const scratch = await openMachine([claude]);
  for (const name of ['../up', '..', 'x'.repeat(64)])
    expect((await scratch.attempt([...create, '--herdr-session', name])).status, name).toBe(2);
  rmSync(join(scratch.dir, 'bin', 'herdr'));
  const { json } = await scratch.attempt(create, { env: { PATH: join(scratch.dir, 'bin') } });
  expect(json.error).toMatchObject({ code: 'program-not-found', message: expect.stringContaining('herdr') });
  expect(await scratch.mam('list')).toEqual([]);
});
