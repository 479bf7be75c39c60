import { existsSync, mkdirSync, readFileSync, realpathSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '@multi-agent-mux/testkit';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { from, heard, human, killMonitor, matching, open, parrot, refusal, teach } from '../support/scratch.js';

test('every command has an example in its help, and a look leaves no trace', async () => {
  const scratch = await open([parrot]);
  const complete = async (...words) => scratch.mam('completion', 'bash', '--', ...words, '');
  const commands = [
    ...(await complete()).map((name) => [name]),
    ...(await complete('job')).map((name) => ['job', name]),
  ];
  expect(commands.length).toBeGreaterThan(30);
  for (const words of commands) expect((await human(scratch, [...words, '--help'])).stdout).toMatch(/Example:\n.*mam /);
  expect((await human(scratch, ['--version'])).stdout).toMatch(/^\d+\.\d+\.\d+$/);
  expect(await scratch.mam('list')).toEqual([]);
  await refusal(scratch, ['show', 'a'], 3, 'session-not-found');
  await refusal(scratch, ['stop', 'a'], 3, 'session-not-found');
  expect(existsSync(join(scratch.repo, '.mam'))).toBe(false);
});

test('the file that a plain list loads holds no large library', () => {
  expect(statSync(new URL('../../packages/core/dist/quick-list.cjs', import.meta.url)).size).toBeLessThan(250_000);
});

test('bad usage exits 2 with one JSON document', async () => {
  const scratch = await open([parrot]);
  const create = (...more) => ['create', 'a', '--agent', 'parrot', ...more];
  for (const args of [
    ['nope'],
    ['create', '../x', '--agent', 'parrot'],
    ['create', 'a'],
    create('stray'),
    create('--cwd', 'nowhere'),
    create('--cwd', '.', '--worktree', 'x'),
    create('--worktree', 'a..b'),
    create('--timeout', 'soon'),
    create('--conversation', '../../etc/passwd'),
    ['send', 'a'],
    ['send', 'a', ' '],
    ['send', 'a', '--file', 'missing.txt'],
    ['stop'],
    ['set', 'a'],
    ['list', '--workspace', 'nowhere'],
  ]) {
    await refusal(scratch, args, 2, 'usage');
  }
  await refusal(scratch, ['send', 'a', '--file', '-'], 2, 'usage', { input: Uint8Array.of(0xff, 0xfe, 0x41) });
  const { message } = await refusal(scratch, ['send', 'a', '--file', '-'], 2, 'usage', {
    input: 'x'.repeat(1024 * 1024 + 1),
  });
  expect(message).toContain('1 MiB');
  expect(await scratch.mam('list')).toEqual([]);
});

test('tables align wide text, and no escape sequence of an agent reaches the terminal', async () => {
  const scratch = await open([parrot]);
  await teach(scratch, 'a', 'parrot', '--role', '검토 담당\n\x1b]0;title\x07\x1b[31mred');
  await teach(scratch, 'long-name', 'parrot');
  const { stdout } = await human(scratch, ['list', '--wide']);
  const [header, ...rows] = stdout.split('\n');
  expect(header.split(/ +/)).toEqual(
    'NAME AGENT STATE CONTEXT BRANCH JOB ROLE GENERATION CONVERSATION EVIDENCE'.split(' '),
  );
  expect(rows.map((row) => stringWidth(row.slice(0, row.indexOf('assigned'))))).toEqual([
    header.indexOf('EVIDENCE'),
    header.indexOf('EVIDENCE'),
  ]);
  const shown = (await human(scratch, ['show', 'a'])).stdout;
  expect(shown).toMatch(/launched +new conversation/);
  expect(stdout + shown).not.toContain('\x1b');
  expect(statSync(join(scratch.repo, '.mam')).mode & 0o777).toBe(0o700);
});

test('messages wait for a busy agent, can be cancelled, and their senders hear of a stop', async () => {
  const scratch = await open([parrot]);
  const [, b] = await Promise.all([teach(scratch, 'a', 'parrot'), teach(scratch, 'b', 'parrot')]);
  await scratch.mam('send', 'a', 'SLOW-600');
  const first = await scratch.mam('send', 'a', 'WORD-cancelled');
  const second = await scratch.mam('send', 'a', '--', '- WORD-kept');
  expect(await scratch.mam('queue', 'a')).toMatchObject([
    { id: first.id, reason: 'the agent is busy' },
    { id: second.id },
  ]);
  await scratch.mam('queue', 'a', '--cancel', first.id);
  await scratch.mam('interrupt', 'a');
  expect(await scratch.recall('a')).toEqual(['WORD-a', 'WORD-kept']);

  await scratch.mam('send', 'a', 'SLOW-600');
  const { json: lost } = await scratch.attempt(['send', 'a', 'WORD-lost'], from(b));
  await refusal(scratch, ['send', 'b', 'hello', '--wait'], 5, 'refused', from(b));
  const waiting = scratch.attempt(['send', 'a', 'WORD-lost', '--wait']);
  await scratch.waitForSession('a', ({ queued }) => queued === 2);
  const stopped = await scratch.attempt(['stop', 'nobody', 'a']);
  expect([stopped.status, stopped.json]).toMatchObject([
    3,
    [{ name: 'nobody' }, { name: 'a', status: 'stopped', error: null }],
  ]);
  expect(await waiting).toMatchObject({ status: 5, json: { state: 'cancelled' } });
  await until('the notice', () => heard(scratch, `Your message ${lost.id} to a was not delivered`));
  await refusal(scratch, ['send', 'a', 'hello'], 5, 'not-running');
});

test('a message of exactly 1 MiB arrives whole, and a saved file reads like a clean one', async () => {
  const scratch = await open([parrot]);
  await teach(scratch, 'a', 'parrot');
  const text = `${'x'.repeat(1024 * 1024 - 3)}end`;
  expect((await scratch.attempt(['send', 'a', '--file', '-', '--wait'], { input: text })).status).toBe(0);
  expect(scratch.model.requests.at(-1).newest.endsWith(`] ${text}`)).toBe(true);
  scratch.write('repo/note.txt', '\ufeffone\r\ntwo\r\n');
  await scratch.mam('send', 'a', '--file', 'note.txt', '--wait');
  expect(scratch.model.requests.at(-1).newest).toMatch(/\] one\ntwo$/);
});

test('a session reaches only those that it created, grants no more than it has, and seeds from the real home', async () => {
  const scratch = await open([parrot], { env: { SECRET: 'hunter2-secret' } });
  const [boss, worker] = await Promise.all([
    teach(scratch, 'boss', 'parrot', '--lead'),
    teach(scratch, 'worker', 'parrot'),
  ]);
  await scratch.mam('send', 'worker', 'RUN{{mam create child --agent parrot}}', '--wait');
  const child = await scratch.mam('show', 'child');
  expect(child.createdBy).toBe('worker');
  expect((await scratch.run('readlink', [join(child.isolation.root, 'login.json')])).stdout).toBe(
    join(scratch.home, '.parrot', 'login.json'),
  );
  await scratch.mam(
    'send',
    'child',
    'RUN{{echo "$SECRET $MAM_SESSION $MAM_GENERATION $MAM_WORKSPACE" > ../seen}}',
    '--wait',
  );
  expect(readFileSync(join(scratch.dir, 'seen'), 'utf8')).toBe(`hunter2-secret child 1 ${scratch.repo}\n`);
  expect([await matching(scratch, /hunter2/), scratch.filesHolding('hunter2', scratch.repo)]).toEqual([[], []]);

  for (const words of [
    ['stop'],
    ['resume'],
    ['interrupt'],
    ['forget'],
    ['purge', '--yes'],
    ['reset', '--yes'],
    ['set', '--role', 'x'],
  ]) {
    await refusal(scratch, [...words, 'boss'], 5, 'not-permitted', from(worker));
  }
  await refusal(scratch, ['pin', 'boss', 'x'], 5, 'not-permitted', from(worker));
  await refusal(scratch, ['stop', 'boss'], 5, 'not-permitted', from(boss));
  for (const flag of ['--lead', '--trust', '--allow-mam']) {
    await refusal(scratch, ['create', 'x', '--agent', 'parrot', flag], 5, 'not-permitted', from(worker));
  }
  expect((await scratch.mam('show', 'worker')).history.filter(({ kind }) => kind === 'refused')).toHaveLength(11);

  await scratch.mam('send', 'worker', 'RUN{{mam stop --all}}', '--wait');
  expect((await scratch.attempt(['stop', 'worker'], from(boss))).status).toBe(0);
  expect((await scratch.mam('list')).map(({ status }) => status)).toEqual(['running', 'stopped', 'stopped']);
});

test('pin repairs a row, and refuses an id that another row or process holds', async () => {
  const scratch = await open([parrot]);
  const [a, b] = await Promise.all(['a', 'b'].map((name) => teach(scratch, name, 'parrot', '--shared-home')));
  await refusal(scratch, ['pin', 'b', 'free'], 5, 'refused');
  await scratch.mam('stop', '--all');
  await refusal(scratch, ['pin', 'b', a.conversation.id], 5, 'conversation-taken');
  await refusal(scratch, ['pin', 'b', 'no-such-id'], 3, 'conversation-not-found');

  const outside = await scratch.openTerminal([parrot.program, '--id', 'outside']);
  await outside.waitFor('parrot>');
  await outside.enter('Remember WORD-outside');
  await outside.waitFor('I know');
  await refusal(scratch, ['pin', 'b', 'outside'], 4, 'conversation-held');
  await scratch.powerCut();
  expect(await scratch.mam('pin', 'b', 'outside')).toMatchObject({
    conversation: { evidence: 'manual' },
    earlierConversations: [b.conversation.id],
  });
  await scratch.mam('resume', 'b');
  expect(await scratch.recall('b')).toEqual(['WORD-outside']);
  expect(scratch.model.requests.at(-1).userTexts).toContainEqual(expect.stringContaining(' onboarding]'));
  await scratch.mam('purge', 'b', '--yes', '--include-borrowed');
  expect(scratch.filesHolding('WORD-outside')).toEqual([]);
});

test('a broken or incompatible adapter is reported and harms no other', async () => {
  const scratch = await open([parrot]);
  const adapters = {
    crashes: 'throw new Error("boom")',
    future: 'export default class { contractVersion = 3 }',
    hollow: 'export default class { contractVersion = 2 }',
  };
  for (const [name, source] of Object.entries(adapters)) {
    scratch.write(`${name}/package.json`, { name: `mam-adapter-${name}`, type: 'module', mam: { adapter: name } });
    scratch.write(`${name}/index.js`, source);
    scratch.env.MAM_ADAPTER_PATH += `:${join(scratch.dir, name)}`;
  }
  const errors = Object.fromEntries((await scratch.mam('adapters')).map(({ name, error }) => [name, error?.message]));
  expect(errors).toMatchObject({
    crashes: expect.stringMatching(/boom/),
    future: expect.stringMatching(/contractVersion is 3/),
    hollow: expect.stringMatching(/lacks name/),
    parrot: undefined,
    claude: undefined,
  });
  await refusal(scratch, ['create', 'a', '--agent', 'future'], 1, 'adapter-failed');
  await teach(scratch, 'a', 'parrot');
});

test('a worktree session has its own folder, the same registry, and keeps its work when purged', async () => {
  const scratch = await open([parrot]);
  const { cwd } = await teach(scratch, 'a', 'parrot', '--worktree', 'feature/login');
  expect((await scratch.run('git', ['branch', '--show-current'], { cwd })).stdout).toBe('feature/login');
  expect(realpathSync(cwd).startsWith(`${scratch.repo}/`)).toBe(false);
  mkdirSync(join(cwd, 'src'));
  expect((await scratch.attempt(['list'], { cwd: join(cwd, 'src') })).json).toMatchObject([{ name: 'a' }]);
  expect(await scratch.mam('reset', '--dry-run')).toEqual([]);

  await scratch.mam('stop', 'a');
  const moved = join(scratch.dir, 'moved');
  renameSync(cwd, moved);
  expect((await refusal(scratch, ['resume', 'a'], 1, 'failed')).hint).toContain('git worktree repair');
  await scratch.run('git', ['worktree', 'repair', moved]);
  expect([await scratch.mam('resume', 'a'), await scratch.recall('a')]).toMatchObject([[{ cwd: moved }], ['WORD-a']]);
  await scratch.mam('purge', 'a', '--yes');
  expect(existsSync(join(moved, 'src'))).toBe(true);
});

test('a copy of the checkout takes neither the panes nor the shared conversations of the original', async () => {
  const scratch = await open([parrot]);
  const { conversation } = await teach(scratch, 'a', 'parrot', '--shared-home');
  await scratch.run('cp', ['-R', scratch.repo, join(scratch.dir, 'copy')]);
  expect(await scratch.mam('stop', 'a', '--workspace', '../copy')).toMatchObject([{ status: 'stopped' }]);
  expect(await scratch.mam('purge', 'a', '--yes', '--workspace', '../copy')).toMatchObject([
    { released: [conversation.id] },
  ]);
  expect(await scratch.recall('a')).toEqual(['WORD-a']);
});

test('.mam survives git clean in a folder that becomes a repository later', async () => {
  const scratch = await open([parrot]);
  rmSync(join(scratch.repo, '.git'), { recursive: true });
  await teach(scratch, 'a', 'parrot');
  await scratch.run('git', ['init']);
  await until('the monitor to notice', () => existsSync(join(scratch.repo, '.mam', '.git', 'HEAD')));
  expect((await scratch.run('git', ['add', '-A'])).status).toBe(0);
  await scratch.run('git', ['clean', '-fdx']);
  expect(await scratch.recall('a')).toEqual(['WORD-a']);
});

test('a monitor that a session has started outlives that session, and goes on typing', async () => {
  const scratch = await open([parrot]);
  await Promise.all([teach(scratch, 'starter', 'parrot'), teach(scratch, 'b', 'parrot')]);
  const [starter, b] = [await scratch.terminalOf('starter'), await scratch.terminalOf('b')];
  const monitors = async () => (await matching(scratch, /monitor\.js/)).map(({ pid }) => pid);
  await b.type('a draft');
  await killMonitor(scratch);
  // Typed by hand, since any command of the test's would start the monitor itself.
  await starter.enter('RUN{{mam send b WORD-later; touch ../sent}}');
  await until('the message to be sent', () => existsSync(join(scratch.dir, 'sent')));
  const started = await monitors();
  await scratch.mam('stop', 'starter');
  await b.press('C-u');
  await until('the monitor to type', () => heard(scratch, 'WORD-later'));
  expect([started.length, await monitors()]).toEqual([1, started]);
});

test('a slip of the hand is forgiven or named', async () => {
  const scratch = await open([parrot]);
  await scratch.mam('create', 'other', '--agent', 'parrot');
  await scratch.mam('create', 'a', '--agent', 'parrot');
  expect((await human(scratch, ['show', 'a'])).stdout).not.toMatch(/^settings/m);
  expect((await human(scratch, ['set', 'a', '--fallback', 'ohter'])).stderr).toMatch(/ohter of a is no session.*other/);
  expect(await scratch.mam('job', 'list', '--state', 'OPEN', 'Done')).toEqual([]);
  for (const [words, ...args] of [
    ['blank', 'search', ' '],
    ['too large', 'events', '--last', '9'.repeat(23)],
    ['64 KiB', 'loop', 'start', '--file', '/dev/zero'],
  ])
    expect((await refusal(scratch, args, 2, 'usage')).message).toContain(words);
});
