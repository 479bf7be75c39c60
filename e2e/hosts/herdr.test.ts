import { readFileSync, rmSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { until } from '@multi-agent-mux/testkit';
import { expect, test } from 'vitest';
import { readText } from '../../packages/core/src/platform/files.js';
import { HerdrClient } from '../../packages/core/src/platform/hosts/herdr-client.js';
import { claude, claudeSettings } from '../agents/claude.mjs';
import { codex } from '../agents/codex.mjs';
import { parrot, refusal, teach } from '../support/scratch.js';
import { herdrServer, installedHerdr, openMachine } from './machine.js';

const create = ['create', 'a', '--agent', 'claude', '--host', 'herdr'];

test('a session keeps its herdr settings through stop, resume, a server restart and reset', {
  tags: 'soak',
}, async () => {
  const scratch = await openMachine([claude]);
  // herdr's own hook reports a conversation, for its restore to resume, wherever it finds this variable.
  const reports = join(scratch.dir, 'reports');
  const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: `echo "[$HERDR_ENV]" >> ${reports}` }] }] };
  scratch.write('home/.claude/settings.json', { ...claudeSettings(scratch.model), hooks });
  Object.assign(scratch.env, { HERDR_ENV: '1', SSH_AUTH_SOCK: '/agent', EDITOR: 'ed' });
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
  const client = new HerdrClient(socket);
  expect(await client.call('workspace.list')).toMatchObject({ workspaces: [{ label: host.herdrWorkspace }] });
  expect(await client.call('pane.list'), 'no dead tab is left').toMatchObject({ panes: [{ cwd: scratch.repo }] });
  expect(await scratch.mam('doctor')).toContainEqual(expect.objectContaining({ subject: 'herdr', status: 'ok' }));
  const { stdout } = await scratch.run('ps', ['eww', '-p', `${await herdrServer(scratch)}`]);
  expect(stdout, "a tab of the user's own inherits these").toMatch(/ SSH_AUTH_SOCK=\/agent.* EDITOR=ed/);
  expect(readFileSync(reports, 'utf8')).toMatch(/^(\[\]\n)+$/);
});

test('an agent that dies at start-up shows its status and last output', async () => {
  const scratch = await openMachine([claude]);
  const { status, json } = await scratch.attempt([...create, '--', '--no-such-flag']);
  expect([status, json.error.code]).toEqual([1, 'agent-exited']);
  expect(json.error.message).toMatch(/status 1\b.*unknown option '--no-such-flag'/s);
  expect(await scratch.mam('list')).toEqual([]);
});

test("mam's own herdr session restores no agent, and after a reboot and a purge nothing of it runs", {
  tags: 'soak',
}, async () => {
  const scratch = await openMachine([parrot]);
  for (const name of ['a', 'b']) await teach(scratch, name, 'parrot', '--host', 'herdr');
  const { stdout } = await scratch.run('ps', ['eww', '-p', `${await herdrServer(scratch)}`]);
  const configuration = readFileSync(/HERDR_CONFIG_PATH=(\S+)/.exec(stdout)?.[1] ?? '', 'utf8');
  expect(configuration).toContain('resume_agents_on_restore = false');
  const { socket } = (await scratch.mam('show', 'a')).host;
  await until('herdr to save its tabs', () => readText(join(socket, '../session.json'))?.includes('mam: b'));
  await scratch.powerCut();
  await scratch.mam('resume', 'a');
  await scratch.mam('purge', 'a', 'b', '--yes');
  await until('the server to leave', async () => (await scratch.processes()).length === 0);
});

test('a conversation that a stopped herdr session will resume by itself is not adopted into it', async () => {
  const scratch = await openMachine([claude]);
  const { conversation } = await teach(
    scratch,
    'first',
    'claude',
    '--shared-home',
    '--host',
    'herdr',
    '--herdr-session',
    'mine',
  );
  const { socket } = (await scratch.mam('show', 'first')).host;
  // The user has a tab of their own, in which herdr's hook has reported that conversation.
  const call = (method, params) =>
    text(
      connect(socket)
        .setNoDelay()
        .on('connect', function () {
          this.write(`${JSON.stringify({ id: 'test', method, params })}\n`);
        }),
    ).then(JSON.parse);
  const { result } = await call('workspace.create', { label: 'own', cwd: scratch.repo });
  const report = { source: 'herdr:claude', agent: 'claude', agent_session_id: conversation.id };
  await call('pane.report_agent_session', { pane_id: result.root_pane.pane_id, ...report });
  await until('herdr to save it', () => readText(join(socket, '../session.json'))?.includes(conversation.id));
  await scratch.powerCut();
  await scratch.mam('forget', 'first');
  await refusal(
    scratch,
    [...create, '--herdr-session', 'mine', '--conversation', conversation.id],
    4,
    'conversation-held',
  );
});

// The stand-in has no view to scroll.
test.runIf(installedHerdr)('a message reaches a codex that a person has left scrolled back', async () => {
  const scratch = await openMachine([codex]);
  await teach(scratch, 'a', 'codex', '--host', 'herdr', '--', '--no-alt-screen');
  await scratch.mam('send', 'a', 'LINES-200', '--wait');
  const terminal = await scratch.attachTo('a');
  await terminal.waitFor('line 200');
  await until('the view to scroll', async () => {
    await terminal.tmux('send-keys', '-l', '\x1b[<64;10;10M'.repeat(10));
    return !(await terminal.screen()).includes('line 200');
  });
  await terminal.press('C-b', 'q');
  expect(await scratch.recall('a')).toEqual(['WORD-a']);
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
