/** @module-tag soak */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Scratch, until } from '@multi-agent-mux/testkit';
import { expect, onTestFinished, test } from 'vitest';
import { agy } from '../agents/agy.mjs';
import { gemini, geminiSettings } from '../agents/gemini.mjs';

async function open(agents = [gemini]) {
  const scratch = await Scratch.create(agents);
  onTestFinished(() => scratch.dispose());
  const create = (name: string, ...flags: string[]) => scratch.mam('create', name, '--agent', 'gemini', ...flags);
  return { scratch, create, home: join(scratch.home, '.gemini') };
}

test("in a home that Gemini CLI and agy share, doctor knows every entry and a purge spares the other's files", async () => {
  const { scratch, home } = await open([gemini, agy]);
  const start = async (name: string, agent: string) => {
    await scratch.mam('create', name, '--agent', agent, '--shared-home');
    await scratch.recall(name, `Remember WORD-${name}`);
    await scratch.mam('stop', name);
  };
  const filesOf = (agent: string) =>
    scratch
      .filesHolding('', home)
      .filter((path) => path.includes('/antigravity-cli/') === (agent === 'agy'))
      .map((path) => [path, readFileSync(path, 'base64')]);
  const purgeBeside = async (name: string, other: string) => {
    const before = filesOf(other);
    expect(scratch.filesHolding(`WORD-${name}`, home)).not.toEqual([]);
    await scratch.mam('purge', name, '--yes');
    expect([scratch.filesHolding(`WORD-${name}`, home), filesOf(other)]).toEqual([[], before]);
  };

  await start('first', 'agy');
  await start('second', 'gemini');
  const homeFindings = async () =>
    (await scratch.attempt(['doctor'])).json.filter(({ check }: { check: string }) => check === 'home');
  expect(await homeFindings()).toEqual([]);
  scratch.write('home/.gemini/stranger', '');
  expect(await homeFindings(), 'both adapters look at this home').toHaveLength(2);

  await purgeBeside('first', 'gemini');
  await start('third', 'agy');
  await purgeBeside('second', 'agy');
});

test('an untrusted folder waits for a person, --trust saves no grant, and an answer does', async () => {
  const { scratch, create, home } = await open();
  scratch.write('home/.gemini/trustedFolders.json', {});
  scratch.write('repo/GEMINI.md', 'Mind WORD-project.\n');
  const refused = await scratch.attempt(['create', 'a', '--agent', 'gemini']);
  expect([refused.status, refused.json.error.message]).toEqual([6, expect.stringContaining('--trust')]);
  expect(scratch.model.requests).toEqual([]);

  await create('b', '--trust');
  expect(await scratch.recall('b')).toEqual(['WORD-project']);
  const saved = () => JSON.parse(readFileSync(join(home, 'trustedFolders.json'), 'utf8'));
  expect(saved()).toEqual({});

  // Gemini CLI restarts its working process after the answer.
  await scratch.mam('answer', 'a', 'yes');
  expect([await scratch.recall('a'), saved()]).toEqual([['WORD-project'], { [scratch.repo]: 'TRUST_FOLDER' }]);
});

test("--allow-mam allows mam's commands only, and the user's policies, hooks and instructions stay in force", async () => {
  const { scratch, create } = await open();
  const refuse = `grep -q FORBIDDEN && echo '{"decision": "deny", "reason": "Not that word"}' || echo {}`;
  const hooks = { BeforeAgent: [{ hooks: [{ type: 'command', command: refuse }] }] };
  scratch.write('home/.gemini/settings.json', geminiSettings({ hooks }));
  scratch.write('home/.gemini/GEMINI.md', 'Mind WORD-home.\n');
  scratch.write(
    'home/.gemini/policies/own.toml',
    '[[rule]]\ntoolName = "run_shell_command"\ncommandPrefix = "mkdir"\ndecision = "allow"\npriority = 1\n',
  );
  await create('a', '--allow-mam');
  const job = await scratch.mam('job', 'add', 'RUN{{mam job report THE_JOB ok}}', '--to', 'a', '--wait');
  expect(job).toMatchObject({ state: 'done', result: 'ok' });
  expect(await scratch.recall('a', 'RUN{{mkdir made}}')).toEqual(['WORD-home']);
  expect(existsSync(join(scratch.repo, 'made'))).toBe(true);

  const refused = await scratch.attempt(['send', 'a', 'FORBIDDEN', '--wait']);
  expect([refused.json.state, refused.stdout]).toEqual(['failed', expect.stringContaining('Not that word')]);

  await scratch.mam('send', 'a', 'RUN{{touch marker}}');
  await scratch.waitForSession('a', ({ dialog }) => dialog?.kind === 'permission');
});

test('a spent quota asks a person, and then holds the queue as a lost login does', async () => {
  const { scratch, create } = await open();
  const { model } = scratch;
  const meetQuota = async (text: string) => {
    model.outage = { kind: 'limit', until: Date.now() + 3600_000 };
    await scratch.mam('send', 'a', text);
    const { dialog } = await scratch.waitForSession('a', (session) => session.dialog?.doubt === null);
    expect(dialog).toMatchObject({ kind: 'question', text: expect.stringContaining('Usage limit reached') });
  };
  const expectHeldUntilReleased = async () => {
    const { id } = await scratch.mam('send', 'a', 'This one waits');
    expect(await scratch.mam('show', 'a')).toMatchObject({ queued: 1 });
    model.outage = undefined;
    await scratch.mam('release', 'a');
    await until('the message that waited', () => model.requests.some(({ body }) => body.includes(id)));
    expect(await scratch.mam('wait', 'a')).toMatchObject([{ limit: null, attention: null, queued: 0 }]);
    expect(model.refused.filter(({ body }) => body.includes(id))).toEqual([]);
  };
  await create('a');

  await meetQuota('Remember WORD-retried');
  model.outage = undefined;
  await scratch.mam('answer', 'a', '1');
  expect(await scratch.recall('a')).toEqual(['WORD-retried']);

  await meetQuota('Remember WORD-stopped');
  await scratch.mam('interrupt', 'a');
  const { limit } = await scratch.waitForSession('a', (session) => session.limit);
  expect(Date.parse(limit.until) - Date.now()).toBeGreaterThan(3000_000);
  await expectHeldUntilReleased();

  model.outage = { kind: 'login' };
  await scratch.mam('send', 'a', 'Remember WORD-login');
  await scratch.waitForSession('a', ({ attention }) => attention?.reason === 'login');
  await expectHeldUntilReleased();

  // Gemini CLI has written the failed requests to the temporary folder.
  expect(scratch.filesHolding('WORD-login', join(scratch.dir, 'tmp'))).not.toEqual([]);
  await scratch.mam('purge', 'a', '--yes');
  expect(scratch.filesHolding('WORD-retried')).toEqual([]);
});

test('a new conversation survives the clean-up of another Gemini CLI that starts in its folder', async () => {
  const { scratch, create } = await open();
  await create('a', '--shared-home');
  await scratch.waitForSession('a');
  await gemini.startNew(await scratch.terminalOf('a'));
  await create('b', '--shared-home');
  await scratch.recall('a', 'Remember WORD-new');
  await scratch.mam('stop', 'a');
  await scratch.mam('resume', 'a');
  expect(await scratch.recall('a')).toEqual(['WORD-new']);
});

test('a worker without a fallback still has its task once its quota is back', async () => {
  const { scratch } = await open();
  const { model } = scratch;
  model.outage = { kind: 'limit', until: Date.now() + 3600_000 };
  const { id } = await scratch.mam('loop', 'start', 'Make WORD-task', '--builder', 'gemini', '--no-review');
  await until('the limit', async () => (await scratch.mam('loop', 'show', id)).cause === 'limit');
  model.outage = undefined;
  await scratch.mam('release', `${id}-build`);
  const { words } = await until('the next request', () => model.requests.find(({ tools }) => tools.length > 0));
  expect(words).toContain('WORD-task');
});
